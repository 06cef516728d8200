'use server'

import { uploadImage, uploadImageSchema } from '@/lib/content/images/upload-image'
import { changeStatus, changeStatusSchema } from '@/lib/editing/documents/change-status'
import { correctLive, correctLiveSchema } from '@/lib/editing/documents/correct-live'
import { createDocument, createDocumentSchema } from '@/lib/editing/documents/create-documents'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { restoreVersion, restoreVersionSchema } from '@/lib/editing/documents/restore-version'
import { saveAndReconfirm, saveAndReconfirmSchema } from '@/lib/editing/documents/save-and-reconfirm'
import { saveDocument, saveDocumentSchema } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { shownDocumentSchema } from '@/lib/publishing/schedules/as-shown'
import { action } from './action'

export const createDocumentAction = action(createDocumentSchema, createDocument)
export const saveDocumentAction = action(saveDocumentSchema, saveDocument)
export const saveAndReconfirmAction = action(saveAndReconfirmSchema, saveAndReconfirm)
export const correctLiveAction = action(correctLiveSchema, correctLive)
export const restoreVersionAction = action(restoreVersionSchema, restoreVersion)
export const changeStatusAction = action(changeStatusSchema, changeStatus)
export const unpublishDocumentAction = action(shownDocumentSchema, unpublishDocument)
export const deleteDocumentAction = action(shownDocumentSchema, deleteDocument)
export const uploadImageAction = action(uploadImageSchema, uploadImage)
