import { setImmediate } from 'node:timers/promises'
import git, { type FsClient, type TreeEntry } from 'isomorphic-git'

/** Where objects are read and written. */
export interface GitStore {
  fs: FsClient
  gitdir: string
  cache: object
}

/** A blob's id for each path that changes, or null to delete it. */
export type Changes = Map<string, string | null>

async function entriesOf(store: GitStore, oid: string | null | undefined): Promise<TreeEntry[]> {
  await setImmediate()
  return oid ? (await git.readTree({ ...store, oid })).tree : []
}

/** Every file and folder of a commit, by its path. */
export async function listTree(store: GitStore, commit: string | null): Promise<Map<string, TreeEntry>> {
  const all = new Map<string, TreeEntry>()
  async function visit(oid: string | null, prefix: string): Promise<void> {
    for (const entry of await entriesOf(store, oid)) {
      all.set(prefix + entry.path, entry)
      if (entry.type === 'tree') await visit(entry.oid, `${prefix}${entry.path}/`)
    }
  }
  await visit(commit, '')
  return all
}

export function hasCommit(store: GitStore, oid: string): Promise<boolean> {
  return git.readCommit({ ...store, oid }).then(
    () => true,
    (error: Error) => (error instanceof git.Errors.NotFoundError ? false : Promise.reject(error)),
  )
}

export async function parentOf(store: GitStore, oid: string): Promise<string | null> {
  return (await git.readCommit({ ...store, oid })).commit.parent[0] ?? null
}

export async function readBlob(store: GitStore, oid: string): Promise<Uint8Array> {
  return (await git.readBlob({ ...store, oid })).blob
}

export async function readText(store: GitStore, oid: string): Promise<string> {
  return new TextDecoder().decode(await readBlob(store, oid))
}

export function writeBlob(store: GitStore, content: string | Uint8Array): Promise<string> {
  return git.writeBlob({ ...store, blob: typeof content === 'string' ? Buffer.from(content) : content })
}

interface NewCommit {
  /** The changes apply to the first parent. */
  parents: string[]
  changes: Changes
  message: string
  /** With the same time, the same content is the same commit, so that a retry makes no second one. */
  at: Date
}

export async function writeCommit(store: GitStore, { parents, changes, message, at }: NewCommit): Promise<string> {
  const tree = await git.writeTree({ ...store, tree: await applyChanges(store, parents[0], changes) })
  const author = {
    name: 'Presstime',
    email: 'presstime@localhost',
    timestamp: Math.floor(at.getTime() / 1000),
    timezoneOffset: 0,
  }
  return git.writeCommit({
    ...store,
    commit: { tree, parent: parents, author, committer: author, message: `${message}\n` },
  })
}

/** Rewrites only the folders that the changes pass through, and drops those that they leave empty. */
async function applyChanges(store: GitStore, base: string | undefined, changes: Changes): Promise<TreeEntry[]> {
  const entries = new Map((await entriesOf(store, base)).map((entry) => [entry.path, entry]))
  const folders = new Map<string, Changes>()
  for (const [path, oid] of changes) {
    const [name = '', ...rest] = path.split('/')
    if (rest.length > 0)
      folders.set(name, (folders.get(name) ?? new Map<string, string | null>()).set(rest.join('/'), oid))
    else if (oid) entries.set(name, { path: name, oid, type: 'blob', mode: '100644' })
    else entries.delete(name)
  }
  for (const [name, inner] of folders) {
    const tree = await applyChanges(store, entries.get(name)?.oid, inner)
    if (tree.length === 0) entries.delete(name)
    else entries.set(name, { path: name, oid: await git.writeTree({ ...store, tree }), type: 'tree', mode: '040000' })
  }
  return [...entries.values()]
}

export async function checkOut(store: GitStore, commit: string, folder: string): Promise<void> {
  await git.checkout({
    ...store,
    dir: folder,
    ref: commit,
    force: true,
    noUpdateHead: true,
    nonBlocking: true,
    cache: {},
  })
}
