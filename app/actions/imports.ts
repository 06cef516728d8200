'use server'

import { action } from './action'

export const startUploadAction = action('startUpload')
export const uploadPartAction = action('uploadPart')
export const discardUploadAction = action('discardUpload')
export const importAction = action('watchUpload')
