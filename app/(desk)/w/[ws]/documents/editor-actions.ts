import {
  changeStatusAction,
  correctLiveAction,
  createDocumentAction,
  deleteDocumentAction,
  restoreVersionAction,
  saveAndReconfirmAction,
  saveDocumentAction,
  unpublishDocumentAction,
  uploadImageAction,
} from '@/app/actions/documents'
import { createShareLinkAction, revokeShareLinkAction } from '@/app/actions/share-links'
import type { EditorActions } from '@/components/editor/editor-actions'

export const EDITOR_ACTIONS: EditorActions = {
  create: createDocumentAction,
  save: saveDocumentAction,
  saveAndReconfirm: saveAndReconfirmAction,
  correct: correctLiveAction,
  restore: restoreVersionAction,
  changeStatus: changeStatusAction,
  unpublish: unpublishDocumentAction,
  remove: deleteDocumentAction,
  uploadImage: uploadImageAction,
  share: { create: createShareLinkAction, revoke: revokeShareLinkAction },
}
