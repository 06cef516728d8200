import type { z } from 'zod'
import type { Action } from '@/components/data/failure'
import type { ShareActions } from '@/components/preview/share-actions'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { ImageView, uploadImageSchema } from '@/lib/content/images/upload-image'
import type { changeStatusSchema } from '@/lib/editing/documents/change-status'
import type { correctLiveSchema } from '@/lib/editing/documents/correct-live'
import type { createDocumentSchema } from '@/lib/editing/documents/create-documents'
import type { restoreVersionSchema } from '@/lib/editing/documents/restore-version'
import type { saveAndReconfirmSchema } from '@/lib/editing/documents/save-and-reconfirm'
import type { saveDocumentSchema } from '@/lib/editing/documents/save-document'
import type { ShownDocument } from '@/lib/publishing/schedules/as-shown'

type Change<Schema> = Action<z.input<Schema>, DocumentView>

export interface EditorActions {
  create: Change<typeof createDocumentSchema>
  save: Change<typeof saveDocumentSchema>
  saveAndReconfirm: Change<typeof saveAndReconfirmSchema>
  correct: Change<typeof correctLiveSchema>
  restore: Change<typeof restoreVersionSchema>
  changeStatus: Change<typeof changeStatusSchema>
  unpublish: Action<ShownDocument, DocumentView>
  remove: Action<ShownDocument, unknown>
  uploadImage: Action<z.input<typeof uploadImageSchema>, ImageView>
  share: ShareActions
}
