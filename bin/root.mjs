import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'

/** Where Presstime's own files are. The operator's (.env, the config module, the data) are in the working folder. */
export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)))
