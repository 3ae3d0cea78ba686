declare module "virtual:manual" {
  const books: import("./manual/page.ts").Books;
  export default books;
}
