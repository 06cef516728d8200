'use server'

import { importUploadSchema, watchUpload } from '@/lib/transfer/import/import-upload'
import { discardUpload, discardUploadSchema } from '@/lib/transfer/import/uploads/discard-upload'
import { startUpload, startUploadSchema } from '@/lib/transfer/import/uploads/start-upload'
import { uploadPart, uploadPartSchema } from '@/lib/transfer/import/uploads/upload-part'
import { action } from './action'

export const startUploadAction = action(startUploadSchema, startUpload)
export const uploadPartAction = action(uploadPartSchema, uploadPart)
export const discardUploadAction = action(discardUploadSchema, discardUpload)
export const importAction = action(importUploadSchema, watchUpload)
