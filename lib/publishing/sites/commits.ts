import pRetry from 'p-retry'
import { uuids, type Queryable } from '@/lib/platform/db/sql'
import { ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import type { Build } from './builds'
import { BuiltSiteError } from './driver'
import type { Repository } from './git/repository'
import { parentOf, writeCommit } from './git/trees'
import { NOTHING_COMING, readSiteState, type BuiltSiteContext } from './site-state'
import { writePages, type WrittenPages } from './write-pages'

/** A merge is made again each time that someone else's push gets in first. */
const MERGE_RETRIES = 3

export function sideBranchOf({ workspace }: BuiltSiteContext, buildId: string): string {
  return `presstime/${workspace.slug}/${buildId}`
}

interface PreparedCommit extends Pick<WrittenPages, 'blocked'> {
  /** Null if a page of the cohort is blocked, and then nothing was pushed. */
  commit: string | null
}

/** Puts a build's commit on its side branch, on top of the site's. Null if the build's pages have changed meanwhile. */
export async function prepareCommit(
  ctx: BuiltSiteContext,
  repository: Repository,
  build: Build,
): Promise<PreparedCommit | null> {
  const { fingerprint, entries } = await readSiteState(ctx, build)
  if (fingerprint !== build.fingerprint) return null

  const { store } = repository
  const base = await repository.fetch(ctx.site.branch)
  const { changes, blocked } = await writePages(ctx, { store, base, preparedAt: build.createdAt }, entries)
  if ((await blockedTargets(ctx.db.sweep, build, blocked)).size > 0) return { commit: null, blocked }

  const message = messageFor(ctx, build)
  const commit = await writeCommit(store, { parents: base ? [base] : [], changes, message, at: build.createdAt })
  await repository.push(sideBranchOf(ctx, build.id), commit)
  return { commit, blocked }
}

function messageFor({ workspace }: BuiltSiteContext, { targetIds: { length }, instant }: Build): string {
  if (length === 0) return `Follow the live pages of ${workspace.slug}`
  return `Publish ${length} ${length === 1 ? 'page' : 'pages'} of ${workspace.slug} at ${instant.toISOString()}`
}

/**
 * Moves the site's branch to an activated build's commit. If someone has pushed since, the live pages are written onto
 * their commit instead, as a merge. It does nothing if the branch has the pages already. Gives the pages that
 * their files stood in the way of.
 */
export function moveBranch(
  ctx: BuiltSiteContext,
  repository: Repository,
  build: Build,
): Promise<WrittenPages['blocked']> {
  const { store } = repository
  const { branch } = ctx.site

  async function attempt(): Promise<WrittenPages['blocked']> {
    const tip = await repository.fetch(branch)
    if (tip === build.commit) return new Map()
    const ours = await repository.fetch(sideBranchOf(ctx, build.id), 2)
    if (ours && (await parentOf(store, ours)) === tip) return repository.push(branch, ours).then(() => new Map())

    const { entries } = await readSiteState(ctx, NOTHING_COMING)
    const { changes, blocked } = await writePages(ctx, { store, base: tip, preparedAt: build.createdAt }, entries)
    if (changes.size === 0) return blocked
    const parents = [tip, ours].filter((each) => each !== null)
    const message = `Merge: ${messageFor(ctx, build)}`
    await repository.push(branch, await writeCommit(store, { parents, changes, message, at: new Date() }))
    return blocked
  }

  return pRetry(attempt, {
    retries: MERGE_RETRIES,
    minTimeout: 50,
    shouldRetry: ({ error }) => error instanceof BuiltSiteError,
  })
}

/** Deletes the side branches that no build needs, since they may hold text that was withdrawn. */
export async function deleteSideBranches(
  ctx: BuiltSiteContext,
  repository: Repository,
  needed: () => Promise<string[]>,
): Promise<void> {
  const branches = await repository.listBranches(sideBranchOf(ctx, ''))
  // Asked after the listing, so that a worker which was paused in between cannot delete a newer build's.
  const kept = (await needed()).map((id) => sideBranchOf(ctx, id))
  for (const branch of branches) if (!kept.includes(branch)) await repository.deleteBranch(branch)
}

/** The file in the way of each of a build's own targets that could not be written, by target id. */
export async function blockedTargets(
  db: Queryable,
  { targetIds }: Build,
  blocked: WrittenPages['blocked'],
): Promise<Map<string, string>> {
  if (blocked.size === 0) return new Map()
  const targets = await db.$queryRaw<{ id: string; versionId: string }[]>`
    SELECT target_id AS id, version_id AS "versionId" FROM schedules s
    WHERE ${ofTargets(targetIds)('s')} AND version_id = ANY(${uuids([...blocked.keys()])})`
  return new Map(targets.map(({ id, versionId }) => [id, blocked.get(versionId) ?? '']))
}
