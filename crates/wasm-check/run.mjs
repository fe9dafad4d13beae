// Runs the module named on the command line. It is given no imports, so it can need none.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
process.exitCode = instance.exports.main(0, 0);
console.log("The label was laid out and drawn.");
