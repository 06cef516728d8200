import { openPglite } from './open-pglite.mjs'

/** @type {string | undefined} */
let fatalMessage

// The input ends if the launcher dies, and the next one will want the folder.
process.stdin.on('end', () => process.exit(1)).resume()

try {
  const db = await openPglite(String(process.argv[2]), (message) => (fatalMessage ??= message))
  await db.close()
  process.exit(0)
} catch (error) {
  console.error(fatalMessage ?? String(error instanceof Object && 'message' in error ? error.message : error))
  process.exit(1)
}
