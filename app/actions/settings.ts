'use server'

import { refresh } from 'next/cache'
import { createCollection, createCollectionSchema } from '@/lib/editing/collections/create-collection'
import { deleteCollection } from '@/lib/editing/collections/delete-collection'
import { collectionPathSchema } from '@/lib/editing/collections/managed-collection'
import { updateCollection, updateCollectionSchema } from '@/lib/editing/collections/update-collection'
import { updateWorkspace, updateWorkspaceSchema } from '@/lib/editing/workspaces/update-workspace'
import type { Context } from '@/lib/identity/access/context'
import { createToken, createTokenSchema } from '@/lib/identity/accounts/create-token'
import { revokeToken, revokeTokenSchema } from '@/lib/identity/accounts/revoke-token'
import { createTrust, createTrustSchema } from '@/lib/identity/ci/create-trust'
import { revokeTrust, revokeTrustSchema } from '@/lib/identity/ci/revoke-trust'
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
