import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

const FOLDERS = ['app', 'components', 'cron', 'lib', 'public']
const TOP_FILES =
  /^(package(-lock)?\.json|tsconfig\.json|(next|postcss)\.config\.\w+|(instrumentation|proxy|auth)[\w-]*\.ts)$/
const TESTS = /\.test\.tsx?$/

/** Covers what the production build is made from. Contents count and dates do not, so a copy or a checkout keeps its build. */
export function sourceHash(root: string): string {
  const nested = FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  )
  const files = [...readdirSync(root).filter((name) => TOP_FILES.test(name)), ...nested]
    .filter((file) => !TESTS.test(file) && statSync(join(root, file), { throwIfNoEntry: false })?.isFile())
    .sort()

  const hash = createHash('sha256')
  for (const file of files) hash.update(`\0${file}\0`).update(readFileSync(join(root, file)))
  return hash.digest('hex')
}
