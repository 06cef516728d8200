'use server'

import { action } from './action'

export const createDocumentAction = action('createDocument')
export const saveDocumentAction = action('saveDocument')
export const saveAndReconfirmAction = action('saveAndReconfirm')
export const correctLiveAction = action('correctLive')
export const restoreVersionAction = action('restoreVersion')
export const changeStatusAction = action('changeStatus')
export const unpublishDocumentAction = action('unpublishDocument')
export const deleteDocumentAction = action('deleteDocument')
export const uploadImageAction = action('uploadImage')
