import { createHash } from 'node:crypto'
import { wantsMail } from '@/lib/events/notices/choices'
import { readNotices } from '@/lib/events/notices/notice-view'
import { hasPage, isOwnNotice, stillApplies, visibleTo, type PageCondition } from '@/lib/events/notices/visible-notices'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import type { Settings } from '@/lib/platform/config/settings'
import { withoutJit } from '@/lib/platform/db/jit'
import { fragment, jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import { isRefusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { composeEmail } from './compose-email'
import { claimMailboxes, MAX_ATTEMPTS, msUntilMail, releaseMailbox, retryLater, type MailboxClaim } from './mailboxes'
import { sendMail, type MailFailure } from './send-mail'

type MailServer = NonNullable<Settings['mail']>

const SENT_AT_ONCE = 4
const NOTICES_PER_EMAIL = 20

/** The revision that each notice had when the attempt began, by its id. Later revisions wait for the next email. */
type Revisions = Record<string, number>

/** Whether a later warning about the same page is also waiting to be mailed, as after the mail server was down. */
const hasLaterWarning: PageCondition = (n, p) => sql`((
  SELECT TRUE FROM notices later JOIN notice_pages same ON same.notice_id = later.id AND same.subject_id = ${p}.subject_id
  WHERE (later.topic, later.workspace_id, later.user_id) = (${n}.topic, ${n}.workspace_id, ${n}.user_id)
    AND later.kind > ${n}.kind AND later.kind <= 'missed' AND same.revision > later.mailed_revision
    AND same.cause = ${p}.cause AND ${wantsMail(n, sql`later.kind`)}
  LIMIT 1) IS NOT NULL)`

/** Mails a few of the people whose mailboxes are ready. Gives the milliseconds until the next is ready, or null. */
export async function sendNotices(runtime: Runtime, server: MailServer): Promise<number | null> {
  const wait = await msUntilMail(runtime.db.client)
  if (wait === null || wait > 0) return wait
  const claims = await claimMailboxes(runtime.db.client, SENT_AT_ONCE)
  await Promise.all(
    claims.map((claim) =>
      emptyMailbox(runtime, server, claim).catch((err: unknown) => log.error({ err, ...claim }, 'mail not written')),
    ),
  )
  // If none could be claimed, another transaction has them locked for a moment.
  return claims.length > 0 ? 0 : 250
}

async function emptyMailbox(runtime: Runtime, server: MailServer, claim: MailboxClaim): Promise<void> {
  const { db } = runtime
  const { workspaceId, userId } = claim
  const unsent = await db.client.$queryRaw<{ id: string; revision: number }[]>`
    SELECT id, revision FROM notices
    WHERE user_id = ${userId}::uuid AND workspace_id = ${workspaceId}::uuid AND revision > mailed_revision ORDER BY id`
  const revisions = Object.fromEntries(unsent.map(({ id, revision }) => [id, revision]))

  const failure = await sendTo(runtime, server, claim, revisions)
  if (failure && !failure.final && claim.attempts < MAX_ATTEMPTS) return retryLater(db.client, claim)
  if (failure) log.error({ workspaceId, userId, reason: failure.message }, 'mail given up')
  await db.transaction(async (tx) => {
    await tx.$executeRaw`
      UPDATE notices n SET mailed_revision = greatest(mailed_revision, ${revisionIn('n', revisions)}), mailed_at = utc_now()
      WHERE id = ANY(${uuids(Object.keys(revisions))})`
    await releaseMailbox(tx, claim)
  })
}

/** Composes the email afresh for each attempt, from what is still true and the person may still see. */
async function sendTo(
  runtime: Runtime,
  server: MailServer,
  claim: MailboxClaim,
  revisions: Revisions,
): Promise<MailFailure | null> {
  const { client } = runtime.db
  const person = await client.user.findUniqueOrThrow({ where: { id: claim.userId } })
  const { slug } = await client.workspace.findUniqueOrThrow({ where: { id: claim.workspaceId } })
  const ctx = await enterWorkspace(runtime, principalOf(person), slug).catch((error: unknown) => {
    if (!isRefusal(error)) throw error
  })
  if (!ctx) return null

  const isUnsent: PageCondition = (n, p) => sql`
    ${p}.revision > ${n}.mailed_revision AND ${p}.revision <= ${revisionIn(n, revisions)}
      AND ${stillApplies(n, p)} AND NOT ${hasLaterWarning(n, p)}`
  const { notices, more } = await withoutJit(ctx.db, async (tx) => {
    const ids = await findToMail(tx, ctx, revisions, isUnsent)
    const included = ids.slice(0, NOTICES_PER_EMAIL)
    return { notices: await readNotices(tx, ctx, included, isUnsent), more: ids.length - included.length }
  })
  if (notices.length === 0) return null

  const zone = person.timeZone ?? ctx.workspace.timeZone
  const email = composeEmail(ctx, { notices, more, zone })
  const id = createHash('sha256')
    .update(JSON.stringify([revisions, email.text]))
    .digest('hex')
    .slice(0, 32)
  return sendMail(ctx, server, { to: { name: person.name, address: person.email }, id }, email)
}

/** The ids of the notices to mail, soonest slot first. A reminder whose slot has passed is left out. */
async function findToMail(
  db: Queryable,
  ctx: Context,
  revisions: Revisions,
  isUnsent: PageCondition,
): Promise<string[]> {
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM notices n WHERE ${isOwnNotice('n', ctx)} AND id = ANY(${uuids(Object.keys(revisions))})
      AND NOT (kind IN ('day_before', 'hour_before') AND slot <= (SELECT utc_now())) AND ${wantsMail('n', sql`n.kind`)}
      AND ${hasPage('n', visibleTo(ctx), isUnsent)}
    ORDER BY slot NULLS FIRST, kind, id`
  return found.map(({ id }) => id)
}

const revisionIn = fragment((n, revisions: Revisions) => sql`(${jsonb(revisions)}->>${n}.id::text)::int`)
