'use server'

import { action } from './action'

export const createShareLinkAction = action('createShareLink')
export const revokeShareLinkAction = action('revokeShareLink')
