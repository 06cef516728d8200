import { beforeAll, beforeEach } from 'vitest'
import { createWebhook } from '@/lib/events/webhooks/create-webhook'
import { testWebhook } from '@/lib/events/webhooks/test-webhook'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { createToken } from '@/lib/identity/accounts/create-token'
import { createCiTrust, type CreateTrustInput } from '@/lib/identity/ci/create-trust'
import { createRole } from '@/lib/identity/team/change-roles'
import { invite } from '@/lib/identity/team/invitations'
import { createDeliverable } from '@/lib/planning/create-deliverables'
import type { Database } from '@/lib/platform/db/database'
import { listDeployments } from '@/lib/publishing/deployments/deployments'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { getSlot } from '@/lib/publishing/schedules/get-slot'
import { createShareLink } from '@/lib/reading/preview/create-share-link'
import { serve, siteTokenOf, tokenOf } from '@/test/api'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk } from '@/test/desk'
import { cheapHash } from '@/test/passwords'
import { startReceiver } from '@/test/receiver'
import { takeSnapshot, type Snapshot } from '@/test/snapshot'

export const PASSWORD = 'the old password'

export const TRUST: CreateTrustInput = {
  name: 'Release',
  issuer: 'https://gitlab.com',
  claims: { project_id: '1', ref_path: 'refs/heads/main' },
  collections: ['news'],
  minimumStatus: 'approved',
}

/** Each may do all that those before it may. The outsider is an Admin of another workspace. */
export const ROLES = ['outsider', 'Viewer', 'Writer', 'Editor', 'Admin', 'site administrator'] as const

export type Role = (typeof ROLES)[number]

export const rolesBelow = (role: Role) => ROLES.slice(0, ROLES.indexOf(role))

/** One person, signed in and by a token that may do all that they may. */
export interface Caller {
  inSession: Context
  byToken: Context
  token: string
}

export type Fixture = Awaited<ReturnType<typeof buildFixture>> & { snapshot: Snapshot }

/** Gives each test of the file the same rows, on which every operation has work to do. Read it inside tests. */
export function useFixture(): Fixture {
  const database = useDatabase({ oneConnection: true })
  const fixture = {} as Fixture
  beforeAll(async () => {
    const receiver = await startReceiver()
    // The fixture allows no private address, so nothing reaches the receiver and every delivery fails.
    const built = await buildFixture(database.db, receiver.url.replace('http:', 'https:'))
    Object.assign(fixture, built, { snapshot: await takeSnapshot(database.db) })
    return receiver.stop
  })
  beforeEach(async () => {
    await fixture.snapshot.restore()
    serve(fixture.desk.runtime)
  })
  return fixture
}

/** A live page whose next version was scheduled and then edited, and one of everything else that has an id. */
async function buildFixture(db: Database, webhookUrl: string) {
  const [desk, other] = [await openDesk(db), await openDesk(db)]
  const { admin, editor, writer, runtime } = desk
  const { id: documentId, versionId } = await desk.draft({ path: 'launch', set: 'Launch' })
  await publishNow(editor, { documentId, expectedVersionId: versionId })
  const scheduled = await desk.edit({ id: documentId, versionId })
  const { publishAt: slot } = await desk.schedule(scheduled)
  const current = await desk.edit(scheduled)

  const addRole = async (name: string) => (await createRole(admin, { name, abilities: ['audit.read'] })).id
  const { id: webhookId } = await createWebhook(admin, { url: webhookUrl, events: ['workspace.created'] })
  const ids = {
    workspaceId: admin.workspace.id,
    documentId,
    /** The live version. */
    versionId,
    /** The current version. */
    expectedVersionId: current.versionId,
    userId: writer.actor.id,
    /** A role that nobody has. */
    roleId: await addRole('Auditor'),
    invitationId: (await invite(admin, { email: 'guest@example.com', roleId: await addRole('Guest') })).id,
    linkId: (await createShareLink(editor, { documentId, versionId })).id,
    deliverableId: (await createDeliverable(editor, { title: 'Copy due', day: '2030-06-01', documentId })).id,
    deploymentId: (await listDeployments(editor, {})).items[0]!.id,
    webhookId,
    deliveryId: (await testWebhook(admin, { webhookId })).id,
    trustId: (await createCiTrust(editor, TRUST)).id,
    tokenId: (await createToken(editor, { name: 'Pipeline', abilities: ['audit.read'] })).id,
  }

  async function callerOf(inSession: Context, token?: string): Promise<Caller> {
    await db.client.user.update({ where: { id: inSession.actor.id }, data: { passwordHash: cheapHash(PASSWORD) } })
    token ??= await tokenOf(inSession)
    const byToken = await enterWorkspace(runtime, await authenticateToken(runtime, token), inSession.workspace.slug)
    return { inSession, byToken, token }
  }
  // New members, who have asked for nothing and so may approve what the desk's Editor asks for.
  const callers: Record<Role, Caller> = {
    outsider: await callerOf(await other.member('Admin')),
    Viewer: await callerOf(await desk.member('Viewer')),
    Writer: await callerOf(await desk.member('Writer')),
    Editor: await callerOf(await desk.member('Editor')),
    Admin: await callerOf(await desk.member('Admin')),
    'site administrator': await callerOf(admin, await siteTokenOf(admin)),
  }

  return {
    desk,
    ids,
    callers,
    otherSlug: other.slug,
    /** A token that may read the collection `docs`, which is empty, and nothing else. */
    otherCollectionToken: await tokenOf(admin, ['collections.docs.read']),
    webhookUrl,
    slot,
    slotFingerprint: (await getSlot(editor, { slot })).fingerprint,
    /** An hour after the slot. */
    publishAt: await desk.fromNow(2 * HOUR),
  }
}

/** The fixture's text, which no answer to someone outside its workspace may hold. */
export const CONTENT = /Edited|Page 1|Copy due/
