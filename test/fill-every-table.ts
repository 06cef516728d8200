import { randomBytes } from 'node:crypto'
import { createWebhook } from '@/lib/events/webhooks/create-webhook'
import { createToken } from '@/lib/identity/accounts/create-token'
import { invite } from '@/lib/identity/team/invitations'
import { createFeed } from '@/lib/planning/feed-address'
import type { Database } from '@/lib/platform/db/database'
import { createShareLink } from '@/lib/reading/preview/create-share-link'
import { startUpload } from '@/lib/transfer/import/uploads/start-upload'
import { uploadPart } from '@/lib/transfer/import/uploads/upload-part'
import { addSamples } from '@/lib/transfer/samples/add-samples'
import { openDesk } from './desk'
import { csvOf, importsOn } from './import'
import { startReceiver } from './receiver'
import { withChecks } from './rules'
import { sweepDue } from './sweep'
import { allowed } from './webhooks'

/** Inserted by SQL: rows that last only a moment, or that need a mail server, a built site, an issuer or a failure. */
const BY_SQL = [
  `sessions SELECT gen_random_uuid(), id, '2100-01-01' FROM users`,
  `identities SELECT id, 'https://id.invalid', email FROM users`,
  `known_browsers (user_id, secret_hash) SELECT id, email FROM users`,
  `rate_limits VALUES ('key', 1, NULL)`,
  `ci_trusts (id, workspace_id, owner_id, name, issuer, claims, collection_ids, minimum_status)
   SELECT gen_random_uuid(), workspace_id, user_id, 'CI', 'https://ci.invalid', '{"a": "b"}', '{}', 'draft' FROM memberships`,
  `builds (id, workspace_id, state, fingerprint, instant, expected_at, attempts, steps)
   SELECT gen_random_uuid(), id, 'superseded', '', utc_now(), utc_now(), 1, 'null' FROM workspaces`,
  `leases SELECT id, gen_random_uuid(), 7, '2020-01-01' FROM workspaces, require_release(oldest_release())`,
  `mishaps (kind, schedule_kind, collection_ids, subject_id, title, slot, owner_ids, reason)
   SELECT 'cancelled', 'publish', ARRAY[collection_id], id, '', utc_now(), '{}', '' FROM documents LIMIT 1`,
  `reported_failures SELECT id FROM deployments LIMIT 1`,
  `notice_choices SELECT workspace_id, user_id, 'failed', TRUE, FALSE FROM memberships`,
  `mailboxes SELECT workspace_id, user_id, '2100-01-01' FROM memberships`,
  `mail_outcomes SELECT id, utc_now() FROM workspaces`,
  `heartbeat_ping (pinged_at) VALUES (utc_now())`,
  `workspaces (id, slug, name, time_zone, locales) VALUES (gen_random_uuid(), 'paused', 'Paused', 'UTC', '{en}')`,
  `pauses SELECT id, 'requested', '{"type": "system", "id": "system", "name": "System", "userId": null}' FROM workspaces WHERE slug = 'paused'`,
]

/** Leaves a row in every table, and `news/pending` armed and overdue. Its webhook's receiver runs until `stop`. */
export async function fillEveryTable(db: Database) {
  const desk = withChecks(await openDesk(db))
  const { admin } = desk
  await addSamples(admin)
  await importsOn(desk).call(csvOf('Title,Date,Body', 'Imported,2099-01-05,Text.'), { dryRun: false })
  await sweepDue(desk.runtime)

  const receiver = await startReceiver()
  await createWebhook(allowed(admin), { url: receiver.url })
  const body = 'Tab\t, "quotes", \\N, NULL, {a,b}, \u2028, 日本語 and 🗞.\n\n[The end](other).'
  const page = await desk.draft({ path: 'pending', set: 'A set', locales: { en: { title: 'null', body } } })
  await desk.schedule(page)
  await createShareLink(admin, { documentId: page.id, versionId: page.versionId })
  await createToken(admin, { name: 'Token', abilities: ['audit.read'] })
  await createFeed(admin)
  await invite(admin, { email: 'new@example.com', roleId: (await db.client.role.findFirstOrThrow()).id })
  const data = randomBytes(200_000)
  const { id: uploadId } = await startUpload(admin, { name: 'posts.zip', size: data.length })
  await uploadPart(admin, { uploadId, part: 0, data })

  for (const rows of BY_SQL) await db.client.$executeRawUnsafe(`INSERT INTO ${rows} ON CONFLICT DO NOTHING`)
  await db.client.$executeRaw`
    UPDATE schedules SET due_at = '2020-01-01', ready_at = '2020-01-01' WHERE document_id = ${page.id}::uuid`
  return { slug: desk.slug, body, stop: receiver.stop }
}
