//! A `game` or `memo def` together with the variables that it reads. This is why no answer is ever stale.

use super::environment::{Closure, Environment, Variable, Versioned};
use super::games::splits_queue::SplitsCheck;
use super::games::tables::Tables;
use super::{Builtin, Globals, facts};
use crate::base::error::Result;
use crate::base::table::{Kept, OrderedMap, Set, SharedMap};
use crate::engine::{DenseTable, Engine, Lasting};
use crate::form::{Impartiality, ImpartialityCell};
use crate::lang::object::{Deep, Identified, Object};
use parking_lot::Mutex;
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, OnceLock, Weak};

/// How many members of families, and how many versions of one function, keep their results while nothing holds them.
const FAMILY_MEMBERS_KEPT: usize = 256;
const VERSIONS_KEPT: usize = 4;

pub(crate) type Arguments = SmallVec<[Object; 2]>;

/// Which version of each variable an instance copied.
#[derive(Default, PartialEq, Eq)]
struct Reads {
    globals: Vec<(usize, u64)>,
    variables: Vec<(Identified<Variable>, u64)>,
}

pub(crate) struct Instance {
    pub closure: Arc<Closure>,
    pub environment: Deep<Environment>,
    reads: Reads,
    /// Those of the global variables in `reads`.
    names: Vec<Arc<str>>,
    /// What the text of the definition shows, with these variables.
    pub always_ends: bool,
    pub is_plainly_impartial: bool,
    pub impartiality: ImpartialityCell,
    tables: Deep<Mutex<Option<Kept<Tables>>>>,
    pub(super) splits_check: Deep<SplitsCheck>,
    /// The values of positions whose arguments are small integers.
    pub dense: DenseTable,
    /// The results of a `memo def`.
    pub results: Deep<LazyLock<SharedMap<Arguments, Object>>>,
    /// The positions whose forms are being asked for their options, each with the thread that asks.
    pub unfolding: Mutex<Set<(usize, Arguments)>>,
    /// For a `game` without parameters whose body has been run: the ruleset that it names, if any.
    pub named: Deep<OnceLock<Option<Object>>>,
    pub has_faulty_body: AtomicBool,
}

impl PartialEq for Instance {
    fn eq(&self, other: &Instance) -> bool {
        self.closure == other.closure && self.reads == other.reads
    }
}

impl Eq for Instance {}

impl Hash for Instance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.closure.routine.hash(state);
    }
}

impl Instance {
    /// Copies from `live` everything that the function can reach.
    fn new(engine: &Engine, closure: &Arc<Closure>, live: &Environment) -> Result<Instance> {
        let (mut environment, mut reads, mut globals) = (Environment::default(), Reads::default(), Vec::new());
        let (mut pending, mut seen_globals) = (vec![Object::Function(closure.clone())], Set::default());
        let mut names = Vec::new();
        while let Some(object) = pending.pop() {
            engine.budget().poll()?;
            match &object {
                Object::List(items) => pending.extend(items.iter().filter(|item| !item.is_unboxed()).cloned()),
                Object::Map(entries) => pending.extend(entries.values().cloned()),
                Object::Variable(variable) if !environment.variables.contains_key(variable) => {
                    let copy = live.with_variable(variable, Versioned::clone);
                    reads.variables.push((variable.clone(), copy.version));
                    pending.push(copy.object.clone());
                    environment.variables.insert(variable.clone(), copy);
                }
                Object::Function(closure) => {
                    pending.extend(closure.captures.iter().cloned());
                    for &(slot, ref name) in
                        closure.routine().globals.iter().filter(|(slot, _)| seen_globals.insert(*slot))
                    {
                        names.push(name.clone());
                        let copy = live.global(slot).cloned().unwrap_or_default();
                        reads.globals.push((slot, copy.version));
                        pending.push(copy.object.clone());
                        globals.push((slot, copy));
                    }
                }
                _ => {}
            }
        }
        environment.keep_globals(globals);
        let (always_ends, is_plainly_impartial) =
            (facts::ends(closure, &environment), facts::is_impartial(closure, &environment));
        let impartiality = ImpartialityCell::default();
        // A search may settle positions that are known to end, without seeing their followers.
        if always_ends && !is_plainly_impartial {
            impartiality.lower_to(Impartiality::Unknown);
        } else if closure.routine().splits.is_some() && !is_plainly_impartial {
            impartiality.lower_to(Impartiality::Promised);
        }
        Ok(Instance {
            closure: closure.clone(),
            environment: Deep(environment),
            reads,
            names,
            always_ends,
            is_plainly_impartial,
            impartiality,
            tables: Deep::default(),
            splits_check: Deep::default(),
            dense: DenseTable::new(closure.routine().parameters.len()),
            results: Deep::default(),
            unfolding: Mutex::default(),
            named: Deep::default(),
            has_faulty_body: AtomicBool::new(false),
        })
    }

    pub(super) fn tables(&self, engine: &Engine) -> Result<Arc<Tables>> {
        let fresh = || engine.serial_number().map(|number| Arc::new(Tables::new(number)));
        let tables = &mut *self.tables.lock();
        let tables = if let Some(tables) = tables { tables } else { tables.insert(Kept::new(fresh()?)) };
        Ok(tables.lend(|| fresh().ok()))
    }

    fn forget(&self) {
        *self.tables.lock() = None;
        LazyLock::get(&self.results).inspect(|results| results.clear());
    }

    /// The global variables that it has copied.
    pub fn globals(&self) -> impl Iterator<Item = (&str, &Object)> {
        let copies = self.reads.globals.iter().filter_map(|&(slot, _)| self.environment.global(slot));
        self.names.iter().zip(copies).map(|(name, copy)| (&name[..], &copy.object))
    }

    pub fn is_current(&self, environment: &Environment) -> bool {
        let Reads { globals, variables } = &self.reads;
        globals.iter().all(|&(slot, version)| environment.global(slot).is_some_and(|held| held.version == version))
            && variables
                .iter()
                .all(|(variable, version)| environment.with_variable(variable, |held| held.version == *version))
    }
}

type Definitions = Arc<[(String, Object)]>;

/// Finds a built-in by its name.
pub(crate) type Builtins = fn(&str) -> Option<&'static Builtin>;

/// Takes the fingerprint by which an object is known in any run.
pub(crate) type Digests = fn(&Engine, &Object) -> Result<u128>;

/// What the language keeps in an engine.
#[derive(Default)]
pub(crate) struct Registry {
    /// The built-ins rest on the whole language and can run text, so the language is handed them from above.
    builtins: OnceLock<Builtins>,
    digests: OnceLock<Digests>,
    /// Those that are worth keeping, least recently used first.
    instances: Mutex<OrderedMap<Arc<Closure>, Vec<Arc<Instance>>>>,
    /// All that may still be in use, since a position keeps its own.
    alive: Mutex<Vec<Weak<Instance>>>,
    /// Those that have come in parcels, by their digests, least recently used first.
    arrivals: Mutex<OrderedMap<u128, Arc<Instance>>>,
    /// What each file of the library defines, once it has been used.
    modules: Mutex<OrderedMap<&'static str, Definitions>>,
    pub(super) blank: OnceLock<Arc<Closure>>,
}

impl Registry {
    pub fn of(engine: &Engine) -> &Registry {
        engine.lasting()
    }

    pub fn provide(&self, builtins: Builtins, digests: Digests) {
        self.builtins.get_or_init(|| builtins);
        self.digests.get_or_init(|| digests);
    }

    pub fn digest(&self, engine: &Engine, object: &Object) -> Result<u128> {
        self.digests.get().expect("an engine that runs the language has been given its digests")(engine, object)
    }

    pub fn builtins(&self) -> Builtins {
        *self.builtins.get().expect("an engine that runs the language has been given its built-ins")
    }

    pub fn instance(
        &self,
        engine: &Engine,
        closure: &Arc<Closure>,
        environment: &Environment,
    ) -> Result<Arc<Instance>> {
        let mut kept = self.instances.lock();
        if let Some((index, _, versions)) = kept.get_full(closure)
            && let Some(current) = versions.iter().find(|instance| instance.is_current(environment)).cloned()
        {
            let last = kept.len() - 1;
            kept.move_index(index, last);
            return Ok(current);
        }
        let instance = Arc::new(Instance::new(engine, closure, environment)?);
        let mut alive = self.alive.lock();
        if alive.len() == alive.capacity() {
            alive.retain(|instance| instance.strong_count() > 0);
            let room = alive.len();
            alive.reserve(room);
        }
        alive.push(Arc::downgrade(&instance));
        let versions = kept.entry(closure.clone()).or_default();
        versions.truncate(VERSIONS_KEPT - 1);
        versions.insert(0, instance.clone());
        if kept.len() > FAMILY_MEMBERS_KEPT
            && let Some(oldest) = kept.keys().position(|other| !other.captures.is_empty() && other != closure)
        {
            kept.shift_remove_index(oldest);
        }
        Ok(instance)
    }

    /// The instance that came with this digest before, or else this one.
    pub fn first_to_arrive(&self, digest: u128, instance: Arc<Instance>) -> Arc<Instance> {
        let mut arrivals = self.arrivals.lock();
        let first = arrivals.shift_remove(&digest).unwrap_or(instance);
        arrivals.insert(digest, first.clone());
        if arrivals.len() > FAMILY_MEMBERS_KEPT {
            arrivals.shift_remove_index(0);
        }
        first
    }

    pub fn module(&self, name: &'static str, load: impl FnOnce() -> Result<Definitions>) -> Result<Definitions> {
        if let Some(known) = self.modules.lock().get(name) {
            return Ok(known.clone());
        }
        let loaded = load()?;
        Ok(self.modules.lock().entry(name).or_insert(loaded).clone())
    }

    fn instances_of_modules(&self) -> Vec<Arc<Instance>> {
        let instance = |(_, object): &(String, Object)| {
            if let Object::Bound(instance) = object { Some(instance.clone()) } else { None }
        };
        self.modules.lock().values().flat_map(|definitions| definitions.iter().filter_map(instance)).collect()
    }

    /// Drops the instances that later calls can no longer use.
    pub fn tidy(&self, globals: &Globals) {
        self.instances.lock().retain(|_, versions| {
            versions.retain(|instance| instance.is_current(&globals.environment));
            !versions.is_empty()
        });
    }

    fn alive(&self) -> Vec<Arc<Instance>> {
        self.alive.lock().iter().filter_map(Weak::upgrade).collect()
    }

    /// After a false promise, on which any result may rest. The instances stay, and with them the verdict on it.
    pub(super) fn forget_results(&self) {
        for instance in self.alive() {
            instance.forget();
            instance.dense.clear();
        }
    }

    /// Frees all results, even where a variable holds a position.
    pub fn forget(&self) {
        let arrivals = std::mem::take(&mut *self.arrivals.lock()).into_values().chain(self.instances_of_modules());
        for instance in self.instances.lock().drain(..).flat_map(|(_, versions)| versions).chain(arrivals) {
            instance.forget();
        }
    }
}

impl Lasting for Registry {
    /// The results of a `memo def` go only with the whole instance: a program may count on them for its speed.
    fn relieve(&self) {
        let arrivals = std::mem::take(&mut *self.arrivals.lock()).into_values();
        for instance in arrivals.chain(self.instances_of_modules()) {
            drop(instance.tables.lock().take_if(Kept::give_up));
        }
        let Some(mut kept) = self.instances.try_lock() else { return };
        for versions in kept.values_mut() {
            versions.retain(|instance| Arc::strong_count(instance) > 1);
            versions.iter().for_each(|instance| drop(instance.tables.lock().take_if(Kept::give_up)));
        }
    }

    fn forget_values(&self) {
        for instance in self.alive() {
            let _tables = instance.tables.lock().take();
            instance.dense.clear();
        }
    }
}

/// Ties each function inside an argument to the variables now in force. `None` if there is no function in it.
pub(crate) fn bound(engine: &Engine, argument: &Object, environment: &Environment) -> Result<Option<Object>> {
    argument.replaced(engine, &|object| match object {
        Object::Function(closure) => {
            Ok(Some(Object::Bound(Registry::of(engine).instance(engine, closure, environment)?)))
        }
        _ => Ok(None),
    })
}
