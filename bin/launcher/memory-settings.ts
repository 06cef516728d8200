/** What keeps the two processes small. `npm run bench -- memory` measures them. */

/** On a large machine V8 lets garbage reach three times the live heap, which an import or a backlog of webhooks soon fills. */
const TIGHT_HEAP = '--heap-growing-percent=30'

/** Of Prisma's WebAssembly, only what heavy use makes hot is optimized. */
const LATE_TIERING = '--wasm-tiering-budget=1000000000'

/**
 * Optimizing the embedded database's WebAssembly takes hundreds of megabytes, which malloc never gives back, for
 * statements that are up to a quarter quicker.
 */
export function launcherFlags(embedded: boolean): string[] {
  return embedded ? [TIGHT_HEAP, '--liftoff-only', '--wasm-lazy-validation'] : [TIGHT_HEAP, LATE_TIERING]
}

/** The young generation is half of V8's default. */
export const SERVER_FLAGS = [TIGHT_HEAP, LATE_TIERING, '--max-semi-space-size=8']

/** glibc would raise both limits to the size of the largest buffer so far, and keep every freed one below that. */
export const SERVER_ENV = { MALLOC_MMAP_THRESHOLD_: String(2 ** 20), MALLOC_TRIM_THRESHOLD_: String(2 ** 21) }
