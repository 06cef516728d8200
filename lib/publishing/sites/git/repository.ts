import fs from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import git from 'isomorphic-git'
import { isRemote, type SiteConfig } from '@/lib/platform/config/site-config'
import { messageOf } from '@/lib/platform/refusal'
import { BuiltSiteError } from '@/lib/publishing/sites/driver'
import { httpTransport, localTransport, withHead } from './transports'
import type { GitStore } from './trees'

/** A site's repository, through a scratch copy that holds only what has been fetched or written since it was opened. */
export interface Repository {
  store: GitStore
  /** Brings a branch's newest commits, and gives the newest. Null if there is no such branch. */
  fetch: (branch: string, depth?: number) => Promise<string | null>
  /** Moves a branch. The site's own branch moves only forward, and only from where the remote has it. */
  push: (branch: string, commit: string) => Promise<void>
  listBranches: (prefix: string) => Promise<string[]>
  deleteBranch: (branch: string) => Promise<void>
}

export async function withRepository<Result>(
  site: SiteConfig,
  signal: AbortSignal,
  work: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  const gitdir = await mkdtemp(join(tmpdir(), 'presstime-git-'))
  try {
    const store = { fs, gitdir, cache: {} }
    await git.init({ ...store, bare: true })
    return await work(await connect(site, store, signal))
  } finally {
    await rm(gitdir, { recursive: true, force: true })
  }
}

async function connect(site: SiteConfig, store: GitStore, signal: AbortSignal): Promise<Repository> {
  const { repository, username, token } = site
  const url = isRemote(repository) ? repository : 'http://local.invalid/repository'
  const http = withHead(isRemote(repository) ? httpTransport(signal) : localTransport(repository, signal))
  // Indexing a pack never yields to the event loop by itself, and would hold up every other workspace's instant.
  const onProgress = (): Promise<void> => setImmediate()
  const remote = {
    ...store,
    http,
    url,
    remote: 'origin',
    onProgress,
    onAuth: () => (token ? { username, password: token } : undefined),
  }
  await git.addRemote({ ...store, remote: 'origin', url })

  // Refs are listed as for a push, because isomorphic-git misreads an empty repository's answer to a fetch.
  const branches = async (): Promise<string[]> =>
    (await git.listServerRefs({ ...remote, protocolVersion: 1, forPush: true, prefix: 'refs/heads/' })).map(({ ref }) =>
      ref.slice('refs/heads/'.length),
    )

  async function push(branch: string, commit: string, remove: boolean): Promise<void> {
    await git.writeRef({ ...store, ref: 'refs/heads/outgoing', value: commit, force: true })
    // isomorphic-git leaves the objects of the remote's HEAD out of a push.
    const known = { ref: 'refs/remotes/origin/HEAD', value: `refs/remotes/origin/${site.branch}` }
    await git.writeRef({ ...store, ...known, symbolic: true, force: true })
    const force = branch !== site.branch
    await git.push({ ...remote, ref: 'outgoing', remoteRef: `refs/heads/${branch}`, force, delete: remove })
  }

  return {
    store,
    fetch: (branch, depth = 1) =>
      orSiteError(`fetch ${branch}`, () => {
        const wanted = { ref: `origin/${site.branch}`, remoteRef: `refs/heads/${branch}`, singleBranch: true, depth }
        return git.fetch({ ...remote, ...wanted }).then(
          ({ fetchHead }) => fetchHead,
          async (error: Error) => ((await branches()).includes(branch) ? Promise.reject(error) : null),
        )
      }),
    push: (branch, commit) => orSiteError(`push ${branch}`, () => push(branch, commit, false)),
    listBranches: (prefix) =>
      orSiteError('list the branches', async () => (await branches()).filter((each) => each.startsWith(prefix))),
    deleteBranch: (branch) => orSiteError(`delete ${branch}`, () => push(branch, '0'.repeat(40), true)),
  }
}

function orSiteError<Result>(doing: string, work: () => Promise<Result>): Promise<Result> {
  return work().catch((cause: unknown) => {
    throw new BuiltSiteError(`Could not ${doing} in the site's repository. ${messageOf(cause)}`, { cause })
  })
}
