import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { invite } from '@/lib/identity/team/invitations'
import { createUserResetLink } from '@/lib/identity/team/reset-links'
import { createFeed } from '@/lib/planning/feed-address'
import { previewMany } from '@/lib/publishing/schedules/preview-many'
import { addSamples } from '@/lib/transfer/samples/add-samples'
import { changed, like, rule, type Rule } from './rule'
import { PASSWORD, type Stage } from './stage'
import { PNG } from '../png'

const [DEPLOYMENT, WEBHOOK] = ['~/deployments/{deploymentId}', '~/webhooks/{webhookId}']
const nothing = () => ({})
const password = 'the new password'
const tokenIn = ({ url }: { url: string }) => new URL(url).searchParams.get('token')
const invitationFor = async ({ desk, params }: Stage, email: string) =>
  tokenIn(await invite(desk.admin, { email, roleId: params.roleId }))

async function emptyWorkspace({ desk, params: { documentId } }: Stage) {
  await deleteDocument(desk.editor, { documentId })
  return {}
}

/** The actions that take a form. A link admits whoever holds it. */
export const FORM_TABLE: Record<string, Rule> = {
  signInAction: rule('nobody', () => ({ email: 'someone@example.com', password })),
  signOutAction: rule('nobody'),
  completeSetupAction: rule('no one', () => ({
    token: 'spent',
    name: 'Late',
    email: 'late@example.com',
    password,
    siteName: 'Late',
  })),
  startWorkspaceAction: like('POST /workspaces'),
  signUpAction: rule('nobody', async (stage) => ({
    token: await invitationFor(stage, 'new@example.com'),
    name: 'New',
    password,
  })),
  // The link is for an account that none of the callers is signed in to.
  acceptInvitationAction: rule('no one', async (stage) => {
    const data = { name: 'Invited', email: 'invited@example.com', passwordHash: '' }
    await stage.desk.runtime.db.client.user.create({ data })
    return { token: await invitationFor(stage, data.email) }
  }),
  resetPasswordAction: rule('nobody', async ({ desk: { admin }, params: { userId } }) => ({
    token: tokenIn(await createUserResetLink(admin, admin, { userId })),
    password,
  })),
}

export const ACTION_TABLE: Record<string, Rule> = {
  assignSet: like('POST ~/sets/assign'),
  previewMany: like('POST ~/schedules/bulk', changed(['dryRun', 'expectedVersions'])),
  scheduleAsPreviewed: rule('Editor', async ({ desk, publishAt }) => {
    const request = { ids: [(await desk.draft()).id], publishAt }
    return { ...request, expectedFingerprint: (await previewMany(desk.editor, request)).fingerprint }
  }),
  confirmSelection: like('POST ~/schedules/confirm'),
  rescheduleSelection: like('POST ~/schedules/reschedule'),
  cancelSelection: like('POST ~/schedules/cancel'),
  moveSlot: like('POST ~/slots/{slot}/move'),
  cancelSlot: like('POST ~/slots/{slot}/cancel'),

  createDeliverable: like('POST ~/deliverables'),
  updateDeliverable: like('PATCH ~/deliverables/{deliverableId}'),
  deleteDeliverable: like('DELETE ~/deliverables/{deliverableId}'),
  createFeed: rule('Viewer', nothing),
  revokeFeed: rule('Viewer', async ({ caller, desk }) => createFeed(caller.ctx ?? desk.editor).then(nothing)),

  retryDeployment: like(`POST ${DEPLOYMENT}/retry`),
  pauseWorkspace: like('PUT ~/pause'),
  resumeWorkspace: like('DELETE ~/pause'),
  revertAsPreviewed: like(`POST ${DEPLOYMENT}/revert`),
  approveRevert: like(`POST ${DEPLOYMENT}/approve`),
  cancelRevert: like(`POST ${DEPLOYMENT}/cancel`),

  createDocument: like('POST ~/documents'),
  saveDocument: like('PUT @'),
  saveAndReconfirm: like('POST @/save-and-reconfirm'),
  correctLive: like('POST @/corrections'),
  restoreVersion: like('POST @/versions/{versionId}/restore'),
  changeStatus: like('POST @/status'),
  unpublishDocument: like('POST @/unpublish'),
  deleteDocument: like('DELETE @'),
  uploadImage: like('POST ~/images', changed([], { data: PNG })),
  createShareLink: like('POST @/share-links'),
  revokeShareLink: like('DELETE @/share-links/{linkId}'),

  startUpload: like('POST ~/imports/uploads'),
  uploadPart: like('PUT ~/imports/uploads/{uploadId}', async (input) => ({
    ...input,
    data: new Uint8Array(await (input.data as Blob).arrayBuffer()),
  })),
  discardUpload: like('DELETE ~/imports/uploads/{uploadId}'),
  watchUpload: like('POST ~/imports'),
  addSamples: rule('Admin', emptyWorkspace),
  removeSamples: rule('Admin', async (stage) => {
    await emptyWorkspace(stage)
    await addSamples(stage.desk.admin)
    return {}
  }),

  markNotices: like('POST ~/notices/mark'),
  chooseNotices: { ...like('PATCH ~/notices/choices'), who: 'Editor' },
  sendTestMail: like('POST ~/status/test-mail', nothing),

  schedulePublish: like('PUT @/schedule'),
  scheduleUnpublish: like('PUT @/unpublish-schedule'),
  requestPublish: like('POST @/schedule/request'),
  confirmSchedule: like('POST @/schedule/confirm'),
  cancelSchedule: like('DELETE @/schedule'),
  retrySchedule: like(`POST ${DEPLOYMENT}/retry`, (_, { params: { documentId } }) => ({ documentId })),

  updateWorkspace: like('PATCH ~'),
  createCollection: like('POST ~/collections'),
  updateCollection: like('PATCH ~/collections/{collection}'),
  deleteCollection: like('DELETE ~/collections/{collection}'),
  createToken: like('POST ~/tokens'),
  revokeToken: like('DELETE ~/tokens/{tokenId}'),
  createCiTrust: like('POST ~/ci-trusts'),
  revokeCiTrust: like('DELETE ~/ci-trusts/{trustId}'),

  assignRole: like('PATCH ~/members/{memberId}'),
  removeMember: like('DELETE ~/members/{memberId}'),
  createMemberResetLink: like('POST ~/members/{memberId}/reset-link'),
  invite: like('POST ~/invitations'),
  revokeInvitation: like('DELETE ~/invitations/{invitationId}'),
  createRole: like('POST ~/roles'),
  updateRole: like('PATCH ~/roles/{roleId}'),
  deleteRole: like('DELETE ~/roles/{roleId}'),
  updateUser: like('PATCH /users/{userId}'),
  deleteUser: like('DELETE /users/{userId}'),
  createUserResetLink: like('POST /users/{userId}/reset-link'),
  // A person may always change their own account. Their token needs workspace.manage for that.
  renameOwnAccount: rule('Viewer', () => ({ name: 'Chief' })),
  changeOwnPassword: rule('Viewer', () => ({ currentPassword: PASSWORD, password })),

  createWebhook: like('POST ~/webhooks'),
  updateWebhook: like(`PATCH ${WEBHOOK}`),
  deleteWebhook: like(`DELETE ${WEBHOOK}`),
  rotateWebhookSecret: like(`POST ${WEBHOOK}/secret`),
  testWebhook: like(`POST ${WEBHOOK}/test`),
  replayFailedDeliveries: like(`POST ${WEBHOOK}/replay`),
  replayDelivery: like(`POST ${WEBHOOK}/deliveries/{deliveryId}/replay`),
}
