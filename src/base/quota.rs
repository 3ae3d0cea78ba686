//! The cores and the memory that this process has been given: by a container, by `ulimit` or by Slurm.
//!
//! Slurm often leaves a job to keep to its share by itself, and says what that is in the environment.

/// A thread's stack, and the address space that glibc sets aside for its allocations.
const THREAD_ADDRESS_SPACE: u64 = 72 << 20;

fn variable(name: &str) -> Option<u64> {
    std::env::var(name).ok()?.trim().parse().ok().filter(|&number| number > 0)
}

fn slurm_cores() -> Option<u64> {
    variable("SLURM_CPUS_PER_TASK").or_else(|| variable("SLURM_CPUS_ON_NODE"))
}

/// The lesser of `ulimit -v` and `ulimit -d`, in bytes. Both count memory that is set aside, whether or not it is used.
fn address_space() -> Option<u64> {
    cfg_select! {
        all(feature = "cli", any(target_os = "linux", target_os = "macos")) => {
            use rustix::process::{Resource, getrlimit};
            [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
        }
        _ => None,
    }
}

/// How many threads to use by default. They get at most a quarter of the address space.
pub(crate) fn cores() -> usize {
    let machine = std::thread::available_parallelism().map_or(1, usize::from);
    let with_room = address_space().map(|bytes| (bytes / 4 / THREAD_ADDRESS_SPACE).max(1));
    [slurm_cores(), with_room].into_iter().flatten().fold(machine as u64, u64::min) as usize
}

#[cfg(feature = "cli")]
pub use memory::default_memory_limit;

#[cfg(feature = "cli")]
mod memory {
    use super::{address_space, slurm_cores, variable};
    use std::path::Path;
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    /// The least `memory.high` of a cgroup and those above it. Past that the kernel slows a process to a crawl.
    fn memory_high(root: &Path, membership: &str) -> Option<u64> {
        let group = membership.lines().find_map(|line| line.strip_prefix("0::/"))?;
        let high = |group| std::fs::read_to_string(root.join(group).join("memory.high")).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(high).min()
    }

    fn slurm_memory() -> Option<u64> {
        let by_core = || Some(variable("SLURM_MEM_PER_CPU")?.saturating_mul(slurm_cores().unwrap_or(1)));
        variable("SLURM_MEM_PER_NODE").or_else(by_core).map(|mebibytes| mebibytes.saturating_mul(1 << 20))
    }

    /// The memory of the machine or the container, and the address space that this process has taken so far.
    fn system_figures() -> Option<(u64, u64)> {
        let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let machine = Some(system.total_memory()).filter(|&total| total > 0)?;
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        let Some(process) = system.process(pid) else { return Some((machine, 0)) };
        let container = process.cgroup_limits().map_or(machine, |container| container.total_memory);
        Some((container.min(machine), process.virtual_memory()))
    }

    /// Three quarters of the memory that this process may have, in bytes. It heeds the machine, the cgroup, `ulimit`
    /// and Slurm's variables. It needs the feature `cli`.
    pub fn default_memory_limit() -> Option<usize> {
        let (memory, taken) = system_figures().unzip();
        let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let high = memory_high(Path::new("/sys/fs/cgroup"), &membership);
        // A list that has just grown has set aside twice what it uses.
        let addressable = address_space().map(|bytes| bytes.saturating_sub(taken.unwrap_or(0)) / 2);
        let least = [memory, high, slurm_memory(), addressable].into_iter().flatten().min()?;
        usize::try_from(least / 4 * 3).ok()
    }

    #[test]
    fn the_least_memory_high_above_the_process_counts() {
        let root = tempfile::tempdir().unwrap();
        for (group, high) in [("jobs", "2000\n"), ("jobs/ours", "3000\n"), ("jobs/ours/step", "max\n"), ("other", "5")]
        {
            std::fs::create_dir_all(root.path().join(group)).unwrap();
            std::fs::write(root.path().join(group).join("memory.high"), high).unwrap();
        }
        assert_eq!(memory_high(root.path(), "4:memory:/other\n0::/jobs/ours/step\n"), Some(2000));
        assert_eq!(memory_high(root.path(), "0::/\n"), None);
    }
}
