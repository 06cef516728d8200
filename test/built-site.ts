import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export type BuiltSite = ReturnType<typeof makeSite>

const SETTINGS = ['-c', 'user.name=Developer', '-c', 'user.email=developer@example.com', '-c', 'maintenance.auto=false']

const FIRST_COMMIT = `commit refs/heads/main
committer Developer <developer@example.com> 1700000000 +0000
data 14
By a developer
M 100644 inline README.md
data 7
A site.
`

const gitIn = (cwd: string, ...args: string[]) =>
  execFileSync('git', [...SETTINGS, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim()

/** The contents of a new repository by path, with null for a folder. */
let newRepository: [string, Buffer | null][] | undefined

/** Git makes a process's first repository, and later ones are copies, since starting git costs more than copying. */
function makeRepository(repository: string) {
  const at = (path: string) => join(repository, path)
  mkdirSync(repository)
  if (newRepository) {
    for (const [path, bytes] of newRepository) {
      if (bytes) writeFileSync(at(path), bytes)
      else mkdirSync(at(path))
    }
    return
  }
  gitIn(repository, 'init', '--bare', '--initial-branch=main', '--template=')
  gitIn(repository, 'config', 'receive.fsckObjects', 'true')
  gitIn(repository, 'config', 'receive.autogc', 'false')
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repository, input: FIRST_COMMIT })
  mkdirSync(at('hooks'))
  const paths = readdirSync(repository, { recursive: true, encoding: 'utf8' }).sort()
  newRepository = paths.map((path) => [path, statSync(at(path)).isFile() ? readFileSync(at(path)) : null])
}

/**
 * A bare repository with one commit, and a build that serves the content folder as it is. The build fails while the
 * repository has a file `broken` or a page says BREAK, and waits while `hold()` is in force.
 */
export function makeSite() {
  const folder = mkdtempSync(join(tmpdir(), 'presstime-site-'))
  const [repository, releasesDir, clone] = ['site.git', 'www', 'clone'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ]
  const git = (...args: string[]) => gitIn(repository, ...args)
  const lines = (text: string) => text.split(/\0|\n/).filter(Boolean)
  makeRepository(repository)

  /** Someone else's commit. Null deletes a file. */
  function push(files: Record<string, string | Buffer | null>) {
    if (existsSync(clone)) gitIn(clone, 'pull', 'origin', 'main')
    else gitIn(folder, 'clone', repository, clone)
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(clone, path)), { recursive: true })
      if (text === null) rmSync(join(clone, path))
      else writeFileSync(join(clone, path), text)
    }
    gitIn(clone, 'add', '--all')
    gitIn(clone, 'commit', '--message', 'By a developer')
    gitIn(clone, 'push', 'origin', 'HEAD:main')
    return git('rev-parse', 'main')
  }

  const command = [
    `while [ -e ${folder}/hold ]; do sleep 0.05; done`,
    'if [ -e broken ] || grep -rq BREAK content; then echo "template error on line 3" >&2; exit 7; fi',
    `cp -r content public && echo "$PRESSTIME_COMMIT" >> ${folder}/builds`,
  ].join('\n')

  return {
    folder,
    repository,
    releasesDir,
    git,
    push,
    config: (changes: object = {}, build: object = {}) => ({
      repository,
      build: { driver: 'command', command, outputDir: 'public', releasesDir, ...build },
      ...changes,
    }),
    /** The commits whose builds have finished, in order. */
    builds: () => (existsSync(join(folder, 'builds')) ? lines(readFileSync(join(folder, 'builds'), 'utf8')) : []),
    /** Presstime's commits, on any branch. */
    commits: () => lines(git('rev-list', '--all', '--author=Presstime')),
    branches: () => lines(git('branch', '--format=%(refname:short)')),
    files: () => lines(git('ls-tree', '-rz', '--name-only', 'main')).filter((path) => !path.includes('/.presstime/')),
    releases: () => readdirSync(releasesDir).filter((name) => name !== 'current'),
    /** The text of each page that the web server has, by its file. */
    served(): Record<string, string> {
      const root = join(releasesDir, 'current')
      const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }).sort() : []
      const pages = names.filter((name) => name.endsWith('.md') && statSync(join(root, name)).isFile())
      return Object.fromEntries(pages.map((name) => [name, readFileSync(join(root, name), 'utf8')]))
    },
    hold() {
      writeFileSync(join(folder, 'hold'), '')
      return () => rmSync(join(folder, 'hold'))
    },
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
  }
}
