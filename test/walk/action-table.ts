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
  assignSetAction: like('POST ~/sets/assign'),
  previewManyAction: like('POST ~/schedules/bulk', changed(['dryRun', 'expectedVersions'])),
  scheduleManyAction: rule('Editor', async ({ desk, publishAt }) => {
    const request = { ids: [(await desk.draft()).id], publishAt }
    return { ...request, expectedFingerprint: (await previewMany(desk.editor, request)).fingerprint }
  }),
  confirmSelectionAction: like('POST ~/schedules/confirm'),
  rescheduleSelectionAction: like('POST ~/schedules/reschedule'),
  cancelSelectionAction: like('POST ~/schedules/cancel'),
  moveSlotAction: like('POST ~/slots/{slot}/move'),
  cancelSlotAction: like('POST ~/slots/{slot}/cancel'),

  createDeliverableAction: like('POST ~/deliverables'),
  updateDeliverableAction: like('PATCH ~/deliverables/{deliverableId}'),
  deleteDeliverableAction: like('DELETE ~/deliverables/{deliverableId}'),
  createFeedAction: rule('Viewer', nothing),
  revokeFeedAction: rule('Viewer', async ({ caller, desk }) => createFeed(caller.ctx ?? desk.editor).then(nothing)),

  retryDeploymentAction: like(`POST ${DEPLOYMENT}/retry`),
  pauseAction: like('PUT ~/pause'),
  resumeAction: like('DELETE ~/pause'),
  revertDeploymentAction: like(`POST ${DEPLOYMENT}/revert`),
  approveRevertAction: like(`POST ${DEPLOYMENT}/approve`),
  cancelRevertAction: like(`POST ${DEPLOYMENT}/cancel`),

  createDocumentAction: like('POST ~/documents'),
  saveDocumentAction: like('PUT @'),
  saveAndReconfirmAction: like('POST @/save-and-reconfirm'),
  correctLiveAction: like('POST @/corrections'),
  restoreVersionAction: like('POST @/versions/{versionId}/restore'),
  changeStatusAction: like('POST @/status'),
  unpublishDocumentAction: like('POST @/unpublish'),
  deleteDocumentAction: like('DELETE @'),
  uploadImageAction: like('POST ~/images', changed([], { data: PNG })),
  createShareLinkAction: like('POST @/share-links'),
  revokeShareLinkAction: like('DELETE @/share-links/{linkId}'),

  startUploadAction: like('POST ~/imports/uploads'),
  uploadPartAction: like('PUT ~/imports/uploads/{uploadId}', async (input) => ({
    ...input,
    data: new Uint8Array(await (input.data as Blob).arrayBuffer()),
  })),
  discardUploadAction: like('DELETE ~/imports/uploads/{uploadId}'),
  importAction: like('POST ~/imports'),
  addSamplesAction: rule('Admin', emptyWorkspace),
  removeSamplesAction: rule('Admin', async (stage) => {
    await emptyWorkspace(stage)
    await addSamples(stage.desk.admin)
    return {}
  }),

  markNoticesAction: like('POST ~/notices/mark'),
  chooseNoticesAction: { ...like('PATCH ~/notices/choices'), who: 'Editor' },
  sendTestMailAction: like('POST ~/status/test-mail', nothing),

  scheduleAction: like('PUT @/schedule'),
  scheduleUnpublishAction: like('PUT @/unpublish-schedule'),
  requestPublishAction: like('POST @/schedule/request'),
  confirmAction: like('POST @/schedule/confirm'),
  cancelAction: like('DELETE @/schedule'),
  retryAction: like(`POST ${DEPLOYMENT}/retry`, (_, { params: { documentId } }) => ({ documentId })),

  updateWorkspaceAction: like('PATCH ~'),
  createCollectionAction: like('POST ~/collections'),
  updateCollectionAction: like('PATCH ~/collections/{collection}'),
  deleteCollectionAction: like('DELETE ~/collections/{collection}'),
  createTokenAction: like('POST ~/tokens'),
  revokeTokenAction: like('DELETE ~/tokens/{tokenId}'),
  createTrustAction: like('POST ~/ci-trusts'),
  revokeTrustAction: like('DELETE ~/ci-trusts/{trustId}'),

  assignRoleAction: like('PATCH ~/members/{memberId}'),
  removeMemberAction: like('DELETE ~/members/{memberId}'),
  memberResetLinkAction: like('POST ~/members/{memberId}/reset-link'),
  inviteAction: like('POST ~/invitations'),
  revokeInvitationAction: like('DELETE ~/invitations/{invitationId}'),
  createRoleAction: like('POST ~/roles'),
  updateRoleAction: like('PATCH ~/roles/{roleId}'),
  deleteRoleAction: like('DELETE ~/roles/{roleId}'),
  updateUserAction: like('PATCH /users/{userId}'),
  deleteUserAction: like('DELETE /users/{userId}'),
  userResetLinkAction: like('POST /users/{userId}/reset-link'),
  // A person may always change their own account. Their token needs workspace.manage for that.
  renameSelfAction: rule('Viewer', () => ({ name: 'Chief' })),
  changePasswordAction: rule('Viewer', () => ({ currentPassword: PASSWORD, password })),

  createWebhookAction: like('POST ~/webhooks'),
  updateWebhookAction: like(`PATCH ${WEBHOOK}`),
  deleteWebhookAction: like(`DELETE ${WEBHOOK}`),
  rotateSecretAction: like(`POST ${WEBHOOK}/secret`),
  testWebhookAction: like(`POST ${WEBHOOK}/test`),
  replayFailedAction: like(`POST ${WEBHOOK}/replay`),
  replayDeliveryAction: like(`POST ${WEBHOOK}/deliveries/{deliveryId}/replay`),
}
