const { setFlagsFromString } = process.getBuiltinModule('node:v8')

// Few of the tests' processes live long enough to repay V8's optimising compiler, for JavaScript or for PGlite.
setFlagsFromString('--no-turbo-inlining --no-wasm-tier-up --no-wasm-dynamic-tiering')
// Only the hottest functions are optimised. Later releases have a cheaper compiler for the rest, and not this flag.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=600000')

// Nor do they need to save memory.
setFlagsFromString('--no-flush-bytecode --heap-growing-percent=100')
