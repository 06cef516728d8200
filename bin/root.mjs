import { dirname, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

/** Where Presstime's own files are. The operator's (.env, the config module, the data) are in the working folder. */
export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)))

/** Whether Presstime is an installed package, rather than a checkout or a package's working copy. */
export const IS_PACKAGE = ROOT.split(sep).includes('node_modules')
