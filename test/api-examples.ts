import { expect } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { enterWorkspace } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { createToken } from '@/lib/identity/accounts/create-token'
import { hashPassword } from '@/lib/identity/accounts/passwords'
import { createCiTrust, type CreateTrustInput } from '@/lib/identity/ci/create-trust'
import { createDeliverable } from '@/lib/planning/create-deliverables'
import { deleteDeliverable } from '@/lib/planning/delete-deliverable'
import type { Database } from '@/lib/platform/db/database'
import { listDeployments } from '@/lib/publishing/deployments/deployments'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { getSlot } from '@/lib/publishing/schedules/get-slot'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { serve, siteTokenOf } from './api'
import { approvalExamples } from './api-approval-examples'
import { importExamples, importParams } from './api-import-examples'
import { noticeExamples } from './api-notice-examples'
import { previewExamples, previewParams } from './api-preview-examples'
import { teamExamples, teamParams } from './api-team-examples'
import { webhookExamples, webhookParams } from './api-webhook-examples'
import { HOUR, openDesk } from './desk'
import { PNG } from './png'

const TRUST: CreateTrustInput = {
  name: 'Release',
  issuer: 'https://gitlab.com',
  claims: { project_id: '1', ref_path: 'refs/heads/main' },
  collections: ['news'],
  minimumStatus: 'approved',
}

/** A desk with a live page whose next version is scheduled and then suspended, so that every route has work to do. */
export async function openScene(db: Database) {
  const desk = await openDesk(db)
  serve(desk.runtime)
  const live = await desk.draft({ path: 'launch', set: 'Launch' })
  await publishNow(desk.editor, { documentId: live.id, expectedVersionId: live.versionId })
  const scheduled = await desk.edit(live)
  const { publishAt: slot } = await desk.schedule(scheduled)
  const current = await desk.edit(scheduled)
  const token = await siteTokenOf(desk.admin)
  const caller = await enterWorkspace(desk.runtime, await authenticateToken(desk.runtime, token), desk.slug)
  const params = {
    ws: desk.slug,
    ...(await importParams(caller)),
    ...(await teamParams(desk)),
    ...(await previewParams(desk, live)),
    collection: 'news',
    documentId: live.id,
    versionId: live.versionId,
    slot,
    deliverableId: (await createDeliverable(desk.editor, { title: 'Copy due', day: '2030-06-01', documentId: live.id }))
      .id,
    deploymentId: (await listDeployments(desk.editor, {})).items[0]!.id,
    ...(await webhookParams(desk)),
    trustId: (await createCiTrust(desk.editor, TRUST)).id,
    tokenId: (await createToken(desk.editor, { name: 'Pipeline', abilities: ['audit.read'] })).id,
  }
  const { fingerprint } = await getSlot(desk.editor, { slot })
  const publishAt = await desk.fromNow(2 * HOUR)
  return { desk, params, token, fingerprint, expectedVersionId: current.versionId, publishAt }
}

export type Scene = Awaited<ReturnType<typeof openScene>>

export interface Example {
  body?: Record<string, unknown>
  query?: Record<string, string>
  /** Changes the scene first, for a call that it does not suit. */
  prepare?: () => Promise<unknown>
  status?: number
  answer: object
  /** What a token that may only read another collection gets: a status, or an answer that reveals nothing. */
  unentitled: 403 | 404 | object
}

const id = expect.stringMatching(/^[0-9a-f-]{36}$/)
const instant = expect.stringMatching(/^\d{4}-.+\.\d{3}Z$/)
const editor = { type: 'user', id, name: 'Editor' }
const list = (...items: object[]) => ({ items, total: items.length, nextCursor: null })
const WS = '/workspaces/{ws}'
const DOCUMENT = `${WS}/documents/{documentId}`

/** One valid call for each endpoint, in the scene. A new endpoint fails the tests until it has one. */
export function examplesIn(scene: Scene): Record<string, Example> {
  const { desk, params, fingerprint, expectedVersionId, publishAt } = scene
  const { ws, documentId, versionId, deploymentId, tokenId } = params
  const locales = { en: { title: 'Hello', summary: 'In short.', body: 'Text.', fields: { tags: ['a'] } } }
  const draft = { collection: 'news', path: 'guides/install', locales, set: 'Manual', sourceId: 'abc123' }
  const created = { ...draft, id, versionId: id, liveVersionId: null, status: 'draft' }
  const document = { id: documentId, versionId: expectedVersionId, liveVersionId: versionId, path: 'launch' }
  const schedule = {
    documentId,
    versionId: id,
    state: 'needs_reconfirm',
    overdue: false,
    publishAt: instant,
    scheduledBy: editor,
    lastAuthorizedBy: editor,
    attempts: 0,
    lastError: null,
  }
  const armed = { ...schedule, state: 'armed', versionId: expectedVersionId, lastAuthorizedBy: { type: 'token' } }
  const deployment = {
    id: deploymentId,
    status: 'live',
    badge: 'Pages',
    initiator: editor,
    pageCount: 1,
    plannedAt: instant,
    liveAt: instant,
    attempts: 1,
    commit: null,
    error: null,
  }
  const plan = { title: 'Photos due', day: '2030-06-02' }
  const deliverable = {
    id: params.deliverableId,
    day: '2030-06-01',
    owner: { name: 'Editor' },
    document: { id: documentId },
  }
  const selection = {
    body: { schedules: [{ documentId, expectedVersionId, expectedPublishAt: params.slot }] },
    answer: { changed: 1, skipped: [] },
    unentitled: { changed: 0, skipped: [{ documentId, reason: expect.stringContaining('no such document') }] },
  }
  const failDeployment = () => desk.runtime.db.client.$executeRaw`
    WITH failed AS (UPDATE deployments SET status = 'failed', live_at = NULL, error = 'A hook threw.' WHERE id = ${deploymentId}::uuid)
    UPDATE schedules SET state = 'armed', suspension = NULL, version_id = ${expectedVersionId}::uuid, deployment_id = ${deploymentId}::uuid,
      due_at = utc_now(), attempts = 3 WHERE document_id = ${documentId}::uuid`

  return {
    'GET /workspaces': {
      answer: { items: expect.arrayContaining([expect.objectContaining({ slug: ws })]) },
      unentitled: list({ slug: ws }),
    },
    'POST /workspaces': {
      body: { slug: `${ws}-2`, name: 'Weekly' },
      status: 201,
      answer: { id, slug: `${ws}-2`, name: 'Weekly', timeZone: 'UTC', locales: ['en'] },
      unentitled: 403,
    },
    [`GET ${WS}`]: { answer: { slug: ws, paused: false }, unentitled: { abilities: ['collections.docs.read'] } },
    [`PATCH ${WS}`]: {
      body: { name: 'Weekly', timeZone: 'Asia/Tokyo', locales: ['de', 'ja'] },
      answer: { slug: ws, name: 'Weekly', timeZone: 'Asia/Tokyo', locales: ['de', 'ja'] },
      unentitled: 403,
    },
    [`GET ${WS}/pause`]: { answer: { paused: false, pausedBy: null }, unentitled: { paused: false } },
    [`PUT ${WS}/pause`]: { answer: { paused: true, cause: 'requested', pausedAt: instant }, unentitled: 403 },
    [`DELETE ${WS}/pause`]: {
      prepare: () => pauseWorkspace(desk.editor),
      answer: { paused: false, suspended: 0 },
      unentitled: 403,
    },
    [`GET ${WS}/locales`]: { answer: list({ id: 'en', documents: 1, livePages: 1 }), unentitled: 403 },
    [`GET ${WS}/status`]: { answer: { scheduler: { enabled: true }, trigger: 'ticker', hooks: [] }, unentitled: 403 },
    [`POST ${WS}/collections/{collection}/preview`]: {
      body: { publishFrom: null },
      answer: { suspends: 0 },
      unentitled: 403,
    },
    [`DELETE ${WS}/collections/{collection}`]: {
      async prepare() {
        await deleteDeliverable(desk.editor, params)
        await deleteDocument(desk.editor, { documentId })
      },
      answer: { path: 'news' },
      unentitled: 403,
    },
    [`GET ${WS}/audit/export`]: {
      query: { documentId },
      answer: expect.stringContaining('"Editor created “Page 1”"'),
      unentitled: 403,
    },
    [`GET ${WS}/collections`]: {
      query: { limit: '1' },
      answer: { items: [{ path: 'docs' }], total: 2, nextCursor: id },
      unentitled: list({ path: 'docs' }),
    },
    [`POST ${WS}/collections`]: {
      body: { path: 'blog', name: 'Blog', requireSecondApprover: false },
      status: 201,
      answer: { id, path: 'blog', name: 'Blog', publishFrom: 'draft' },
      unentitled: 403,
    },
    [`PATCH ${WS}/collections/{collection}`]: {
      body: { publishFrom: null },
      answer: { path: 'news', publishFrom: null },
      unentitled: 403,
    },
    [`GET ${WS}/tokens`]: { answer: list({ id: tokenId }, { siteWide: true }), unentitled: { total: 1 } },
    [`POST ${WS}/tokens`]: {
      body: { name: 'Reader', abilities: ['collections.news.read'] },
      status: 201,
      answer: { id, token: expect.stringMatching(/^presstime_.{43}$/) },
      unentitled: 403,
    },
    [`DELETE ${WS}/tokens/{tokenId}`]: { answer: { id: tokenId }, unentitled: 404 },
    [`GET ${WS}/ci-trusts`]: { answer: list({ id: params.trustId, ...TRUST }), unentitled: list() },
    [`POST ${WS}/ci-trusts`]: {
      body: TRUST,
      status: 201,
      answer: { id, audience: expect.any(String) },
      unentitled: 404,
    },
    [`DELETE ${WS}/ci-trusts/{trustId}`]: { answer: { id: params.trustId }, unentitled: 404 },
    [`PATCH ${WS}/account`]: {
      body: { name: 'Chief' },
      answer: { id: desk.admin.actor.id, name: 'Chief' },
      unentitled: 403,
    },
    [`POST ${WS}/account/password`]: {
      prepare: async () =>
        desk.runtime.db.client.user.update({
          where: { id: desk.admin.actor.id },
          data: { passwordHash: await hashPassword('the old password') },
        }),
      body: { currentPassword: 'the old password', password: 'the new password' },
      answer: { id: desk.admin.actor.id },
      unentitled: 403,
    },
    [`GET ${WS}/documents`]: { query: { collection: '', q: 'launch' }, answer: list(document), unentitled: list() },
    [`POST ${WS}/documents`]: { body: draft, status: 201, answer: created, unentitled: 404 },
    [`POST ${WS}/documents/batch`]: {
      body: { documents: [{ ...draft, path: 'z' }, draft] },
      status: 201,
      answer: { items: [{ path: 'z' }, created] },
      unentitled: 404,
    },
    [`GET ${DOCUMENT}`]: { answer: { ...document, locales: { en: { title: 'Edited' } } }, unentitled: 404 },
    [`PUT ${DOCUMENT}`]: {
      body: { expectedVersionId, locales, path: 'moved' },
      answer: { id: documentId, path: 'moved', locales, status: 'draft', liveVersionId: versionId },
      unentitled: 404,
    },
    [`DELETE ${DOCUMENT}`]: { answer: { id: documentId }, unentitled: 404 },
    [`GET ${DOCUMENT}/versions`]: { answer: list({ number: 3 }, { number: 2 }, { id: versionId }), unentitled: 404 },
    [`GET ${DOCUMENT}/versions/{versionId}`]: { answer: { id: versionId, status: 'published' }, unentitled: 404 },
    [`POST ${DOCUMENT}/versions/{versionId}/restore`]: {
      body: { expectedVersionId },
      answer: { versionNumber: 4, title: 'Page 1' },
      unentitled: 404,
    },
    [`POST ${DOCUMENT}/status`]: {
      body: { expectedVersionId, status: 'published' },
      answer: { status: 'published', liveVersionId: expectedVersionId },
      unentitled: 404,
    },
    [`POST ${DOCUMENT}/unpublish`]: { answer: { id: documentId, liveVersionId: null }, unentitled: 404 },
    [`POST ${DOCUMENT}/save-and-reconfirm`]: {
      prepare: () => desk.schedule({ id: documentId, versionId: expectedVersionId }, publishAt),
      body: { expectedVersionId, locales, expectedPublishAt: publishAt },
      answer: { versionNumber: 4, schedule: { state: 'armed', publishAt } },
      unentitled: 404,
    },
    [`POST ${WS}/images`]: {
      body: { collection: 'news', data: PNG.toString('base64') },
      status: 201,
      answer: { id, url: expect.stringMatching(/^\/site\/_images\/.+\.png$/), type: 'image/png', size: PNG.length },
      unentitled: 404,
    },
    [`GET ${DOCUMENT}/schedule`]: { answer: schedule, unentitled: 404 },
    [`PUT ${DOCUMENT}/schedule`]: {
      body: { expectedVersionId, publishAt },
      answer: { ...armed, publishAt },
      unentitled: 404,
    },
    [`DELETE ${DOCUMENT}/schedule`]: { answer: schedule, unentitled: 404 },
    [`POST ${DOCUMENT}/schedule/confirm`]: { body: { expectedVersionId }, answer: armed, unentitled: 404 },
    [`GET ${WS}/schedules`]: { query: { state: 'needs_reconfirm' }, answer: list(schedule), unentitled: list() },
    [`POST ${WS}/schedules/bulk`]: {
      body: { ids: [documentId], publishAt, dryRun: false, expectedVersions: { [documentId]: expectedVersionId } },
      answer: { scheduled: 1, skipped: 0, items: [{ documentId, versionId: expectedVersionId, outcome: 'scheduled' }] },
      unentitled: { scheduled: 0, items: [{ outcome: 'skipped', versionId: null, title: null }] },
    },
    [`POST ${WS}/schedules/review`]: {
      body: { ...selection.body, action: 'confirm', dryRun: false },
      answer: { changed: 1, items: [{ documentId, schedule, reason: null, publishesNow: false }] },
      unentitled: { changed: 0, items: [{ schedule: null, reason: expect.stringContaining('no such document') }] },
    },
    [`POST ${WS}/schedules/confirm`]: selection,
    [`POST ${WS}/schedules/reschedule`]: { ...selection, body: { ...selection.body, publishAt } },
    [`POST ${WS}/schedules/cancel`]: selection,
    [`GET ${WS}/slots/{slot}`]: {
      answer: { publishAt: params.slot, pageCount: 1, unarmed: 1, fingerprint },
      unentitled: 404,
    },
    [`POST ${WS}/slots/{slot}/move`]: {
      body: { expectedFingerprint: fingerprint, publishAt },
      answer: { moved: 1, publishAt },
      unentitled: 404,
    },
    [`POST ${WS}/slots/{slot}/cancel`]: {
      body: { expectedFingerprint: fingerprint },
      answer: { cancelled: 1 },
      unentitled: 404,
    },
    ...approvalExamples(scene),
    ...teamExamples(params),
    ...webhookExamples(params),
    ...noticeExamples(desk, documentId),
    [`GET ${WS}/deliverables`]: { query: { from: '2030-06-01' }, answer: list(deliverable), unentitled: list() },
    [`POST ${WS}/deliverables`]: { body: plan, status: 201, answer: { id, ...plan, document: null }, unentitled: 403 },
    [`POST ${WS}/deliverables/batch`]: {
      body: { deliverables: [{ ...plan, documentId, ownerId: desk.writer.actor.id }, plan] },
      status: 201,
      answer: { items: [{ owner: { name: 'Writer' } }, plan] },
      unentitled: 403,
    },
    [`GET ${WS}/deliverables/{deliverableId}`]: { answer: deliverable, unentitled: 404 },
    [`PATCH ${WS}/deliverables/{deliverableId}`]: { body: plan, answer: { ...deliverable, ...plan }, unentitled: 404 },
    [`DELETE ${WS}/deliverables/{deliverableId}`]: { answer: deliverable, unentitled: 404 },
    ...importExamples(params),
    ...previewExamples(params, publishAt),
    [`GET ${WS}/sets`]: { answer: list({ id, name: 'Launch' }), unentitled: list() },
    [`POST ${WS}/sets/assign`]: { body: { ids: [documentId], set: 'Manual' }, answer: { changed: 1 }, unentitled: 404 },
    [`GET ${WS}/deployments`]: { answer: list(deployment), unentitled: list() },
    [`GET ${WS}/deployments/{deploymentId}`]: { answer: deployment, unentitled: 404 },
    [`GET ${WS}/deployments/{deploymentId}/pages`]: { answer: list({ documentId, change: 'added' }), unentitled: 404 },
    [`GET ${WS}/deployments/{deploymentId}/log`]: { answer: { log: '' }, unentitled: 404 },
    [`POST ${WS}/deployments/{deploymentId}/retry`]: {
      prepare: failDeployment,
      answer: { id: deploymentId, status: 'queued' },
      unentitled: 404,
    },
    [`GET ${WS}/audit`]: {
      query: { documentId, action: 'schedule.created' },
      answer: list({ action: 'schedule.created', actor: editor, documentId, at: instant, details: {} }),
      unentitled: 403,
    },
  }
}
