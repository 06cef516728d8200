'use server'

import { createShareLink, createShareLinkSchema } from '@/lib/reading/preview/create-share-link'
import { revokeShareLink, revokeShareLinkSchema } from '@/lib/reading/preview/revoke-share-link'
import { action } from './action'

export const createShareLinkAction = action(createShareLinkSchema, createShareLink)
export const revokeShareLinkAction = action(revokeShareLinkSchema, revokeShareLink)
