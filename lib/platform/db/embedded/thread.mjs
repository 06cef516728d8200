import { parentPort, workerData } from 'node:worker_threads'
import { openPglite } from './open-pglite.mjs'

/** The exit status by which PGlite passes on an ordinary SQL error. */
const SQL_ERROR = 100

/** @type {string | undefined} */
let fatalMessage

const db = await openPglite(String(workerData), (message) => (fatalMessage ??= message)).catch(crash)

// PGlite swallows exceptions that are not SQL errors, and then gives an empty answer or spins forever.
const runMessage = db.Module._PostgresMainLoopOnce
db.Module._PostgresMainLoopOnce = () => {
  try {
    runMessage()
  } catch (error) {
    if (error instanceof Object && 'status' in error && error.status === SQL_ERROR) throw error
    crash(error)
  }
}

parentPort?.on('message', (/** @type {import('./engine').Request} */ request) => {
  void (request === 'close' ? db.close().then(() => process.exit(0)) : answer(request)).catch(crash)
})
report({ output: new Uint8Array(), inTransaction: false })

/**
 * @param {Uint8Array[]} messages
 * @returns {Promise<void>}
 */
async function answer(messages) {
  /** @type {Uint8Array[]} */
  const chunks = []
  for (const message of messages) {
    await db.execProtocolRawStream(message, { syncToFs: false, onRawData: (bytes) => void chunks.push(bytes.slice()) })
  }
  // A small `Buffer` is a view of a shared one, all of which would be sent.
  const output = new Uint8Array(Buffer.concat(chunks))
  report({ output, inTransaction: db.isInTransaction() }, [output.buffer])
}

/**
 * Ends this thread as a crash ends PostgreSQL: at once, and writing nothing more. The next start recovers from the log.
 * @param {unknown} error
 * @returns {never}
 */
function crash(error) {
  report({ crashed: fatalMessage ?? String(error instanceof Object && 'message' in error ? error.message : error) })
  process.exit(1)
}

/**
 * @param {import('./engine').Report} message
 * @param {ArrayBuffer[]} [moved]
 * @returns {void}
 */
function report(message, moved) {
  parentPort?.postMessage(message, moved)
}
