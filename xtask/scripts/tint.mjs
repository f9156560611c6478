// node tint.mjs FILE...: compiles each WGSL file with Tint, and exits 1 if it refuses any.
import { readFile } from "node:fs/promises";
import { create } from "webgpu";

// Dawn's null backend compiles without a GPU. The instance must outlive the device.
globalThis.dawn = create(["backend=null"]);
const adapter = await globalThis.dawn.requestAdapter();
const device = await adapter.requestDevice();

let report = "";
for (const file of process.argv.slice(2)) {
  const module = device.createShaderModule({ code: await readFile(file, "utf8") });
  for (const { type, lineNum, linePos, message } of (await module.getCompilationInfo()).messages) {
    if (type === "error") report += `${file}:${lineNum}:${linePos}: ${message}\n`;
  }
}
process.stdout.write(report, () => process.exit(report ? 1 : 0));
