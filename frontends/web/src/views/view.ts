/** What fills the page under one tab. */
export interface View {
  readonly element: HTMLElement;
  /** Its controls, for the bar at the top. */
  readonly tools: HTMLElement[];
  /** Called whenever it is shown, with the rest of the route. */
  open: (route: string[]) => void;
  /** Called before the route changes, while it is still in the page. */
  leave?: () => void;
  /** Stops whatever it is working on. */
  stop: () => void;
}
