/** The operator's config module, where next.config.mjs has bundled it. */
declare module 'presstime-bundled-config' {
  const config: unknown
  export default config
}
