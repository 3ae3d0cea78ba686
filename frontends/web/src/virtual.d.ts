declare module "virtual:manual" {
  const pages: import("./manual/page.ts").Page[];
  export default pages;
}
