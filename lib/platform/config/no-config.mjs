/** What `presstime-bundled-config` resolves to in a build that bundles no config module. */
export default {}
