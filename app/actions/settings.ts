'use server'

import { refresh } from 'next/cache'
import type { Context } from '@/lib/access/context'
import { createToken, createTokenSchema } from '@/lib/accounts/create-token'
import { revokeToken, revokeTokenSchema } from '@/lib/accounts/revoke-token'
import { createTrust, createTrustSchema } from '@/lib/ci/create-trust'
import { revokeTrust, revokeTrustSchema } from '@/lib/ci/revoke-trust'
import { collectionPathSchema } from '@/lib/content/managed-collection'
import { updateCollection, updateCollectionSchema } from '@/lib/editing/update-collection'
import { createCollection, createCollectionSchema } from '@/lib/workspaces/create-collection'
import { deleteCollection } from '@/lib/workspaces/delete-collection'
import { updateWorkspace, updateWorkspaceSchema } from '@/lib/workspaces/update-workspace'
import { action } from './action'

type Operation<Input, Data> = (ctx: Context, input: Input) => Promise<Data>

/** The workspace and its collections reach every screen through the layout, which no query refreshes. */
function redrawing<Input, Data>(operation: Operation<Input, Data>): Operation<Input, Data> {
  return async (ctx, input) => {
    const data = await operation(ctx, input)
    refresh()
    return data
  }
}

export const updateWorkspaceAction = action(updateWorkspaceSchema, redrawing(updateWorkspace))
export const createCollectionAction = action(createCollectionSchema, redrawing(createCollection))
export const updateCollectionAction = action(updateCollectionSchema, redrawing(updateCollection))
export const deleteCollectionAction = action(collectionPathSchema, redrawing(deleteCollection))
export const createTokenAction = action(createTokenSchema, createToken)
export const revokeTokenAction = action(revokeTokenSchema, revokeToken)
export const createTrustAction = action(createTrustSchema, createTrust)
export const revokeTrustAction = action(revokeTrustSchema, revokeTrust)
