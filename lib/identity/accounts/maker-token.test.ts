import { beforeEach, describe, expect, test } from 'vitest'
import { createWebhook } from '@/lib/events/webhooks/create-webhook'
import { getWebhook } from '@/lib/events/webhooks/list-webhooks'
import { updateWebhook } from '@/lib/events/webhooks/update-webhook'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { createCiTrust } from '@/lib/identity/ci/create-trust'
import { listCiTrusts } from '@/lib/identity/ci/list-trusts'
import { removeMember } from '@/lib/identity/team/change-members'
import { invite } from '@/lib/identity/team/invitations'
import { deleteUser, updateUser } from '@/lib/identity/team/users'
import { migrate, readMigrations } from '@/lib/platform/db/migrate'
import { createShareLink } from '@/lib/reading/preview/create-share-link'
import { hasServer, useDatabase } from '@/test/database'
import { HOUR } from '@/test/desk'
import { blankDatabase, execute } from '@/test/every-row'
import { newEmail, openTeam, refused, type Team } from '@/test/team'
import { authenticateToken } from './authenticate-token'
import { createToken } from './create-token'
import { listTokens } from './list-tokens'
import { revokeToken } from './revoke-token'

const database = useDatabase()
let team: Team
beforeEach(async () => void (team = await openTeam(database.db)))

const url = 'https://example.com/hook'
const claims = { repository_id: '1', ref: 'refs/heads/main' }
const trust = (by: Context) =>
  createCiTrust(by, { name: 'CI', issuer: 'https://gitlab.com', claims, collections: ['news'], minimumStatus: 'draft' })
const revoke = ({ actor }: Context) => revokeToken(team.siteAdmin, { tokenId: actor.id })
const namesIn = async (action: string) =>
  (await team.recorded(action)).map(({ details }) => (details as { name: string }).name).sort()

async function tokenBy(maker: Context, name: string, expiresAt?: string) {
  const { token } = await createToken(maker, { name, abilities: [...maker.abilities], expiresAt })
  return enterWorkspace(team.runtime, await authenticateToken(team.runtime, token), team.slug)
}

test('revoking a token ends all that it made, down the chain, and nothing else', async () => {
  const [first] = [await tokenBy(team.admin, 'First'), await tokenBy(team.admin, 'Other')]
  const second = await tokenBy(first, 'Second')
  const third = await tokenBy(second, 'Third')
  const page = await team.draft()
  await trust(third)
  await invite(third, { email: newEmail(), roleId: team.roles.Viewer })
  await createShareLink(third, { documentId: page.id, versionId: page.versionId })
  const { id: webhookId } = await createWebhook(third, { url })

  expect((await listTokens(team.admin)).items).toMatchObject([
    { makerToken: { id: second.actor.id, name: 'Second' }, made: { tokens: 0, ciTrusts: 1, webhooks: 1 } },
    { makerToken: { id: first.actor.id, name: 'First' }, made: { tokens: 1, ciTrusts: 0, webhooks: 0 } },
    { name: 'Other', makerToken: null },
    { name: 'First', makerToken: null },
  ])
  expect(await listCiTrusts(team.admin)).toMatchObject([{ makerToken: { name: 'Third' } }])

  await revoke(first)
  const { ciTrust, oneTimeLink, shareLink } = database.db.client
  const where = { workspaceId: team.admin.workspace.id }
  expect((await listTokens(team.admin)).items).toMatchObject([{ name: 'Other' }])
  expect([
    await ciTrust.count({ where }),
    await oneTimeLink.count({ where }),
    await shareLink.count({ where }),
  ]).toEqual([0, 0, 0])
  expect(await getWebhook(team.admin, { webhookId })).toMatchObject({ enabled: false, health: 'revoked' })
  expect(await namesIn('token.revoked')).toEqual(['First', 'Second', 'Third'])
  expect([await namesIn('ci_trust.revoked'), await namesIn('webhook.disabled')]).toEqual([['CI'], ['example.com']])
})

test('a token that was revoked during its call makes nothing', async () => {
  const late = await tokenBy(team.admin, 'Late')
  await revoke(late)
  for (const make of [() => tokenBy(late, 'Child'), () => trust(late), () => createWebhook(late, { url })]) {
    await expect(make()).rejects.toMatchObject(refused('UNAUTHENTICATED'))
  }
})

test('a webhook rests on whoever last set its address, or turned it on after its token had gone', async () => {
  const [one, two] = [await tokenBy(team.admin, 'One'), await tokenBy(team.admin, 'Two')]
  const brief = await tokenBy(team.admin, 'Brief', await team.fromNow(HOUR))
  const { id: webhookId } = await createWebhook(team.admin, { url })
  const update = (by: Context, change: object) => updateWebhook(by, { webhookId, ...change })

  expect((await update(one, { name: 'Renamed' })).makerToken).toBeNull()
  expect((await update(one, { url: `${url}/2` })).makerToken).toMatchObject({ name: 'One' })
  await revoke(one)
  await expect(update(brief, { enabled: true })).rejects.toMatchObject(refused('FORBIDDEN', 'outlast'))
  expect(await update(two, { enabled: true })).toMatchObject({ health: 'ok', makerToken: { name: 'Two' } })
  await update(team.admin, { url })
  await revoke(two)
  expect(await getWebhook(team.admin, { webhookId })).toMatchObject({ health: 'ok', makerToken: null })
})

test.each([
  ['removed', () => removeMember(team.siteAdmin, { memberId: team.admin.actor.id })],
  ['deleted', () => deleteUser(team.runtime, team.siteAdmin, { userId: team.admin.actor.id })],
])("a token's webhook is turned off when its owner is %s", async (_, leave) => {
  const { id: webhookId } = await createWebhook(await tokenBy(await tokenBy(team.admin, 'A'), 'B'), { url })
  await leave()
  expect(await getWebhook(team.siteAdmin, { webhookId })).toMatchObject({ health: 'revoked' })
})

test('what a site-wide token made ends when its owner is no longer a site administrator', async () => {
  const { id: ownerId } = team.siteAdmin.actor
  const data = { ownerId, name: 'Site', secretHash: crypto.randomUUID(), abilities: [] }
  const { id } = await database.db.client.apiToken.create({ data })
  await tokenBy({ ...team.siteAdmin, actor: { type: 'token', id, name: 'Site', userId: ownerId } }, 'Narrow')
  await updateUser(team.runtime, team.siteAdmin, { userId: team.admin.actor.id, isSiteAdmin: true })
  await updateUser(team.runtime, team.siteAdmin, { userId: ownerId, isSiteAdmin: false })
  expect((await listTokens(team.admin)).items).toEqual([])
  expect(await namesIn('token.revoked')).toEqual(['Narrow'])
})

describe.skipIf(!hasServer)('races', () => {
  test('nothing that is made while its maker is being revoked survives', async () => {
    const first = await tokenBy(team.admin, 'First')
    const second = await tokenBy(first, 'Second')
    const make = () => [
      createToken(second, { name: 'Raced', abilities: ['audit.read'] }),
      createWebhook(second, { url }),
    ]
    const outcomes = await Promise.allSettled([...make(), revoke(first), ...make(), ...make()])
    for (const each of outcomes) if (each.status === 'rejected') expect(each.reason.code).toBe('UNAUTHENTICATED')
    expect((await listTokens(team.admin)).items).toEqual([])
    const where = { workspaceId: team.admin.workspace.id, enabled: true }
    expect(await database.db.client.webhook.count({ where })).toBe(0)
  })
})

test('an upgrade finds the makers of what is stored in the audit log, and ends nothing', async () => {
  const earlier = await blankDatabase()
  const before = readMigrations().findIndex(({ name }) => name.endsWith('_token_makers'))
  await migrate(earlier, undefined, before)
  const id = (name: string) => `md5('${name}')::uuid`
  const event = (action: string, type: string, actor: string, key: string, made: string, more = '') =>
    `(${id('w')}, utc_now(), '${action}', '${type}', ${id(actor)}, '${actor}', '{}', jsonb_build_object('${key}', ${id(made)}${more}))`
  await execute(
    earlier,
    `INSERT INTO workspaces (id, slug, name, time_zone, locales) VALUES (${id('w')}, 'w', 'W', 'UTC', '{en}');
    INSERT INTO users (id, email, name, password_hash) VALUES (${id('u')}, 'u@example.com', 'U', '');
    INSERT INTO api_tokens (id, workspace_id, owner_id, name, secret_hash, abilities)
    SELECT md5(name)::uuid, ${id('w')}, ${id('u')}, name, name, '{}' FROM unnest('{parent,child,orphan}'::text[]) name;
    INSERT INTO ci_trusts (id, workspace_id, owner_id, name, issuer, claims, collection_ids, minimum_status)
    VALUES (${id('trust')}, ${id('w')}, ${id('u')}, 'trust', '', '{}', '{}', 'draft');
    INSERT INTO webhooks (id, workspace_id, name, url, format, events, secret, created_by)
    SELECT md5(name)::uuid, ${id('w')}, name, '', 'standard', '{}', '', '{}' FROM unnest('{renamed,moved}'::text[]) name;
    INSERT INTO audit_events (workspace_id, at, action, actor_type, actor_id, actor_name, collection_ids, details) VALUES ${[
      event('token.created', 'user', 'u', 'tokenId', 'parent'),
      event('token.created', 'token', 'parent', 'tokenId', 'child'),
      event('token.created', 'token', 'revoked', 'tokenId', 'orphan'),
      event('ci_trust.created', 'token', 'child', 'trustId', 'trust'),
      event('webhook.created', 'token', 'child', 'webhookId', 'renamed'),
      event('webhook.updated', 'user', 'u', 'webhookId', 'renamed'),
      event('webhook.created', 'token', 'child', 'webhookId', 'moved'),
      event('webhook.updated', 'user', 'u', 'webhookId', 'moved', ", 'origin', 'https://example.com'"),
    ].join()}`,
  )
  await migrate(earlier)

  const made = ['api_tokens', 'ci_trusts', 'webhooks'].map(
    (table) => `SELECT name, maker_token_id, maker_token_name FROM ${table}`,
  )
  const { rows } = await execute(
    earlier,
    `SELECT made.name, made.maker_token_name AS shown, maker.name AS linked
    FROM (${made.join(' UNION ')}) made LEFT JOIN api_tokens maker ON maker.id = made.maker_token_id ORDER BY 1`,
  )
  expect(rows.map(Object.values)).toEqual([
    ['child', 'parent', 'parent'],
    ['moved', null, null],
    ['orphan', 'revoked', null],
    ['parent', null, null],
    ['renamed', 'child', 'child'],
    ['trust', 'child', 'child'],
  ])
})
