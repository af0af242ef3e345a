// Writes the protocol's types from its JSON Schema.
import { readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const { $defs } = JSON.parse(await readFile("../../docs/protocol.schema.json", "utf8"));
const nameOf = (reference) => reference.$ref.split("/").pop();

// The server sends every field, except of a level. What a client sends may leave out what has a default.
const levelParts = JSON.stringify($defs.Level).match(/(?<=\$defs\/)\w+/g);
const sent = [...$defs.Request.oneOf.map(nameOf), ...Object.keys($defs).filter((name) => /(Move|Command)$/.test(name))];
const mayOmit = new Set(["Level", ...levelParts, ...sent]);
// The server leaves these out when they are empty.
const leftOut = {
  BridgesView: ["ends_at"],
  LightsView: ["lives", "out", "fallen"],
  CubesView: ["special", "runs"],
  CubesSetup: ["specials"],
  Sign: ["emphasis", "picture"],
  Mistake: ["question_emphasis", "chosen_emphasis", "right_emphasis"],
  Report: ["emphasis"],
};
const alwaysSent = (model, name) => Object.keys(model.properties).filter((key) => !leftOut[name]?.includes(key));

/** Into the older dialect that the compiler reads. */
function simplified(node) {
  if (node.$ref) return { $ref: node.$ref };
  if (node.format === "binary") return { tsType: "Uint8Array" };
  const { type, description, required, anyOf, oneOf, items, prefixItems, properties } = node;
  const values = Object.values(node.patternProperties ?? {})[0] ?? node.additionalProperties;
  return defined({
    type,
    description,
    required,
    enum: "const" in node ? [node.const] : node.enum,
    anyOf: (anyOf ?? oneOf)?.map(simplified),
    items: prefixItems?.map(simplified) ?? (items && simplified(items)),
    minItems: prefixItems?.length,
    maxItems: prefixItems?.length,
    properties: properties && mapValues(properties, simplified),
    additionalProperties: properties ? false : values?.constructor === Object ? simplified(values) : undefined,
  });
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

function defined(object) {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));
}

const definitions = mapValues($defs, (model, name) =>
  simplified(model.properties && !mayOmit.has(name) ? { ...model, required: alwaysSent(model, name) } : model),
);
const root = { anyOf: Object.keys(definitions).map((name) => ({ $ref: `#/$defs/${name}` })), $defs: definitions };
const bannerComment = "// Generated from docs/protocol.schema.json by `make web`.";
await writeFile("src/generated/protocol.ts", await compile(root, "AnyModel", { bannerComment }));
