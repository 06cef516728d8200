import { listDocuments } from '@/lib/content/documents/list-documents'
import { getVersion, listVersions } from '@/lib/content/documents/versions'
import { uploadImage } from '@/lib/content/images/upload-image'
import { createCollection } from '@/lib/editing/collections/create-collection'
import { deleteCollection } from '@/lib/editing/collections/delete-collection'
import { listCollectionSizes } from '@/lib/editing/collections/list-collection-sizes'
import { listCollections } from '@/lib/editing/collections/list-collections'
import { previewCollectionUpdate, updateCollection } from '@/lib/editing/collections/update-collection'
import { assignSet } from '@/lib/editing/documents/assign-set'
import { changeStatus } from '@/lib/editing/documents/change-status'
import { correctLive } from '@/lib/editing/documents/correct-live'
import { createDocument, createDocuments } from '@/lib/editing/documents/create-documents'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { getDocument } from '@/lib/editing/documents/get-document'
import { getStanding } from '@/lib/editing/documents/get-standing'
import { getTimeline } from '@/lib/editing/documents/get-timeline'
import { getVersionPair } from '@/lib/editing/documents/get-version-pair'
import { listSets } from '@/lib/editing/documents/list-sets'
import { mergeDocument, previewMerge } from '@/lib/editing/documents/merge-document'
import { previewPlacement } from '@/lib/editing/documents/preview-placement'
import { restoreVersion } from '@/lib/editing/documents/restore-version'
import { saveAndReconfirm } from '@/lib/editing/documents/save-and-reconfirm'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { approveReleaseItems } from '@/lib/editing/releases/approve-release-items'
import { mergeReleaseItems } from '@/lib/editing/releases/merge-release-items'
import { createWorkspace } from '@/lib/editing/workspaces/create-workspace'
import { getServerStatus } from '@/lib/editing/workspaces/get-server-status'
import { getWorkspace } from '@/lib/editing/workspaces/get-workspace'
import { listLocales } from '@/lib/editing/workspaces/list-locale-usage'
import { listWorkspaces } from '@/lib/editing/workspaces/list-workspaces'
import { updateWorkspace } from '@/lib/editing/workspaces/update-workspace'
import { chooseNotices, getNoticeChoices } from '@/lib/events/notices/choices'
import { getWarningStatus } from '@/lib/events/notices/get-warning-status'
import { listNotices } from '@/lib/events/notices/list-notices'
import { sendTestMail } from '@/lib/events/notices/mail/send-test-mail'
import { markNotices } from '@/lib/events/notices/mark-notices'
import { createWebhook } from '@/lib/events/webhooks/create-webhook'
import { deleteWebhook } from '@/lib/events/webhooks/delete-webhook'
import { browseDeliveries, getDelivery, listDeliveries } from '@/lib/events/webhooks/list-deliveries'
import { getWebhook, listWebhooks } from '@/lib/events/webhooks/list-webhooks'
import { replayDelivery, replayFailedDeliveries } from '@/lib/events/webhooks/replay'
import { rotateWebhookSecret } from '@/lib/events/webhooks/rotate-secret'
import { testWebhook } from '@/lib/events/webhooks/test-webhook'
import { updateWebhook } from '@/lib/events/webhooks/update-webhook'
import type { Operation } from '@/lib/identity/access/operation'
import { createToken } from '@/lib/identity/accounts/create-token'
import { listTokens } from '@/lib/identity/accounts/list-tokens'
import { revokeToken } from '@/lib/identity/accounts/revoke-token'
import { browseAudit } from '@/lib/identity/audit/browse-audit'
import { exportAudit } from '@/lib/identity/audit/export-audit'
import { listActors } from '@/lib/identity/audit/list-actors'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { createCiTrust } from '@/lib/identity/ci/create-trust'
import { listCiTrusts } from '@/lib/identity/ci/list-trusts'
import { revokeCiTrust } from '@/lib/identity/ci/revoke-trust'
import { assignRole, removeMember } from '@/lib/identity/team/change-members'
import { createRole, deleteRole, updateRole } from '@/lib/identity/team/change-roles'
import { invite, listInvitations, revokeInvitation } from '@/lib/identity/team/invitations'
import { listMembers } from '@/lib/identity/team/members'
import { renameOwnAccount } from '@/lib/identity/team/own-account'
import { createMemberResetLink, createUserResetLink } from '@/lib/identity/team/reset-links'
import { listRoles } from '@/lib/identity/team/roles'
import { changeOwnPassword } from '@/lib/identity/team/set-password'
import { deleteUser, listUsers, updateUser } from '@/lib/identity/team/users'
import { createDeliverable, createDeliverables } from '@/lib/planning/create-deliverables'
import { deleteDeliverable } from '@/lib/planning/delete-deliverable'
import { createFeed, getFeed, revokeFeed } from '@/lib/planning/feed-address'
import { getCalendar, listDay } from '@/lib/planning/get-calendar'
import { getDeliverable, listDeliverables } from '@/lib/planning/list-deliverables'
import { listOwners } from '@/lib/planning/owners'
import { updateDeliverable } from '@/lib/planning/update-deliverable'
import { approveRevert, cancelRevert } from '@/lib/publishing/deployments/approve-revert'
import { getDeployment, lastDeployment, listDeployments } from '@/lib/publishing/deployments/deployments'
import { listDeploymentPages } from '@/lib/publishing/deployments/list-deployment-pages'
import { previewRevert, revertAsPreviewed } from '@/lib/publishing/deployments/preview-revert'
import { retryDeployment, retrySchedule } from '@/lib/publishing/deployments/retry'
import { revertDeployment } from '@/lib/publishing/deployments/revert'
import { addReleaseItems } from '@/lib/publishing/releases/add-items'
import { cancelRelease } from '@/lib/publishing/releases/cancel-release'
import { confirmRelease } from '@/lib/publishing/releases/confirm-release'
import { createRelease } from '@/lib/publishing/releases/create-release'
import { deleteRelease } from '@/lib/publishing/releases/delete-release'
import { getRelease, getReleaseSummary } from '@/lib/publishing/releases/get-release'
import { listQueuedReleases } from '@/lib/publishing/releases/list-queued-releases'
import { listReleaseItems } from '@/lib/publishing/releases/list-release-items'
import { browseReleases, listReleases } from '@/lib/publishing/releases/list-releases'
import { publishRelease } from '@/lib/publishing/releases/publish-release'
import { putReleaseItem } from '@/lib/publishing/releases/put-item'
import { removeReleaseItem } from '@/lib/publishing/releases/remove-item'
import { retryRelease } from '@/lib/publishing/releases/retry-release'
import { scheduleRelease } from '@/lib/publishing/releases/schedule-release'
import { splitRelease } from '@/lib/publishing/releases/split-release'
import { listTakedownPartners } from '@/lib/publishing/releases/takedown-partners'
import { tieTakedown } from '@/lib/publishing/releases/tie-takedown'
import { updateRelease } from '@/lib/publishing/releases/update-release'
import { cancelSelection, confirmSelection, rescheduleSelection } from '@/lib/publishing/schedules/act-on-schedules'
import { cancelCorrection, cancelSchedule, cancelTakedown } from '@/lib/publishing/schedules/cancel-schedule'
import { cancelSlot } from '@/lib/publishing/schedules/cancel-slot'
import { approveCorrection, approveTakedown, confirmSchedule } from '@/lib/publishing/schedules/confirm-schedule'
import { getPause } from '@/lib/publishing/schedules/get-pause'
import { getCorrection, getSchedule, getTakedown } from '@/lib/publishing/schedules/get-schedule'
import { getSlot } from '@/lib/publishing/schedules/get-slot'
import { listSchedules } from '@/lib/publishing/schedules/list-schedules'
import { listSlots } from '@/lib/publishing/schedules/list-slots'
import { moveSlot } from '@/lib/publishing/schedules/move-slot'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { previewMany, scheduleAsPreviewed } from '@/lib/publishing/schedules/preview-many'
import { requestPublish } from '@/lib/publishing/schedules/request-publish'
import { resumeWorkspace } from '@/lib/publishing/schedules/resume-workspace'
import { reviewSelection } from '@/lib/publishing/schedules/review-selection'
import { scheduleMany } from '@/lib/publishing/schedules/schedule-many'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { summarizeQueue } from '@/lib/publishing/schedules/summarize-queue'
import { getBuildLog } from '@/lib/publishing/sites/get-build-log'
import { createReleaseShareLink, createShareLink } from '@/lib/reading/preview/create-share-link'
import { getOutlook } from '@/lib/reading/preview/get-outlook'
import { listReleaseShareLinks, listShareLinks } from '@/lib/reading/preview/list-share-links'
import { getPreviewPage, listPreviewPages } from '@/lib/reading/preview/preview-pages'
import { revokeReleaseShareLink, revokeShareLink } from '@/lib/reading/preview/revoke-share-link'
import { exportContent } from '@/lib/transfer/export/export-content'
import { exportSchedule } from '@/lib/transfer/export/export-schedule'
import { importFile, importUpload } from '@/lib/transfer/import/import-file'
import { discardUpload } from '@/lib/transfer/import/uploads/discard-upload'
import { startUpload } from '@/lib/transfer/import/uploads/start-upload'
import { uploadPart } from '@/lib/transfer/import/uploads/upload-part'
import { addSamples } from '@/lib/transfer/samples/add-samples'
import { getSamples } from '@/lib/transfer/samples/get-samples'
import { removeSamples } from '@/lib/transfer/samples/remove-samples'
import { deskStatus } from './desk-status'

/** Every operation that a screen or a program can call, under its heading in the reference. A key is its public name. */
export const OPERATION_GROUPS = {
  Documents: {
    listDocuments,
    createDocument,
    createDocuments,
    getDocument,
    saveDocument,
    deleteDocument,
    listVersions,
    getVersion,
    restoreVersion,
    changeStatus,
    unpublishDocument,
    saveAndReconfirm,
    uploadImage,
    getStanding,
    getVersionPair,
    getTimeline,
    mergeDocument,
    previewMerge,
    previewPlacement,
  },
  Schedules: {
    getSchedule,
    schedulePublish,
    cancelSchedule,
    confirmSchedule,
    requestPublish,
    listSchedules,
    scheduleMany,
    summarizeQueue,
    listQueuedReleases,
    previewMany,
    scheduleAsPreviewed,
    retrySchedule,
  },
  Releases: {
    listReleases,
    createRelease,
    getRelease,
    updateRelease,
    deleteRelease,
    listReleaseItems,
    addReleaseItems,
    putReleaseItem,
    removeReleaseItem,
    scheduleRelease,
    cancelRelease,
    confirmRelease,
    publishRelease,
    splitRelease,
    browseReleases,
    getReleaseSummary,
    retryRelease,
    approveReleaseItems,
    mergeReleaseItems,
    listTakedownPartners,
    tieTakedown,
  },
  Takedowns: { getTakedown, scheduleUnpublish, cancelTakedown, approveTakedown },
  Corrections: { correctLive, getCorrection, cancelCorrection, approveCorrection },
  'Selections, slots and sets': {
    reviewSelection,
    confirmSelection,
    rescheduleSelection,
    cancelSelection,
    getSlot,
    moveSlot,
    cancelSlot,
    listSets,
    assignSet,
    listSlots,
  },
  'Deployments and audit': {
    listDeployments,
    getDeployment,
    listDeploymentPages,
    getBuildLog,
    retryDeployment,
    revertDeployment,
    approveRevert,
    cancelRevert,
    listAudit,
    exportAudit,
    browseAudit,
    listActors,
    lastDeployment,
    previewRevert,
    revertAsPreviewed,
  },
  'Previews and share links': {
    getOutlook,
    listPreviewPages,
    getPreviewPage,
    listShareLinks,
    createShareLink,
    revokeShareLink,
    listReleaseShareLinks,
    createReleaseShareLink,
    revokeReleaseShareLink,
  },
  Notices: { listNotices, markNotices, getNoticeChoices, chooseNotices, getWarningStatus, sendTestMail },
  Deliverables: {
    listDeliverables,
    createDeliverable,
    createDeliverables,
    getDeliverable,
    updateDeliverable,
    deleteDeliverable,
    getCalendar,
    listDay,
    getFeed,
    listOwners,
    createFeed,
    revokeFeed,
  },
  'Import and export': {
    importFile,
    startUpload,
    uploadPart,
    discardUpload,
    exportContent,
    exportSchedule,
    getSamples,
    importUpload,
    addSamples,
    removeSamples,
  },
  'Workspaces and collections': {
    listWorkspaces,
    createWorkspace,
    getWorkspace,
    updateWorkspace,
    getPause,
    pauseWorkspace,
    resumeWorkspace,
    listLocales,
    getServerStatus,
    listCollections,
    createCollection,
    updateCollection,
    previewCollectionUpdate,
    deleteCollection,
    deskStatus,
    listCollectionSizes,
  },
  'Members and accounts': {
    listMembers,
    assignRole,
    removeMember,
    createMemberResetLink,
    listInvitations,
    invite,
    revokeInvitation,
    listRoles,
    createRole,
    updateRole,
    deleteRole,
    renameOwnAccount,
    changeOwnPassword,
    listUsers,
    updateUser,
    deleteUser,
    createUserResetLink,
  },
  'Tokens and CI Trust': { listTokens, createToken, revokeToken, listCiTrusts, createCiTrust, revokeCiTrust },
  Webhooks: {
    listWebhooks,
    createWebhook,
    getWebhook,
    updateWebhook,
    deleteWebhook,
    rotateWebhookSecret,
    testWebhook,
    replayFailedDeliveries,
    listDeliveries,
    getDelivery,
    replayDelivery,
    browseDeliveries,
  },
} satisfies Record<string, Record<string, Operation>>

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never

export type Operations = Intersection<(typeof OPERATION_GROUPS)[keyof typeof OPERATION_GROUPS]>
export type OperationName = keyof Operations

export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  Object.values(OPERATION_GROUPS).flatMap((group) => Object.entries<Operation>(group)),
)
