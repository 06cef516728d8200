'use server'

import { action } from './action'

export const updateWorkspaceAction = action('updateWorkspace')
export const createCollectionAction = action('createCollection')
export const updateCollectionAction = action('updateCollection')
export const deleteCollectionAction = action('deleteCollection')
export const createTokenAction = action('createToken')
export const revokeTokenAction = action('revokeToken')
export const createTrustAction = action('createCiTrust')
export const revokeTrustAction = action('revokeCiTrust')
