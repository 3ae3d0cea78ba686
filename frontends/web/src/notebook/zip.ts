// A module of its own, so that only a download with files in it loads fflate.

export { strToU8, zipSync } from "fflate";
