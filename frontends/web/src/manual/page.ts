/** A page of the manual, as the build made it from Markdown. */
export interface Page {
  name: string;
  title: string;
  html: string;
}
