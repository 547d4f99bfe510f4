// What the build embeds in the script.

/** The engine's module, gzipped, in base 64. */
declare module "*.gz" {
  const base64: string;
  export default base64;
}

/** The worker's script. */
declare module "*.txt" {
  const text: string;
  export default text;
}
