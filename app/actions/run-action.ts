'use server'

import { refresh } from 'next/cache'
import { enterDesk } from '@/app/desk'
import type { ActionResult } from '@/components/data/failure'
import { findDeskOperation, runDeskOperation } from '@/lib/api/desk'
import { settle } from './settle'

/**
 * The server action behind every change made in a workspace. It is a public POST, so it trusts none of its arguments.
 * Next.js posts it to the page that is open, whose time limit and response headers therefore apply.
 */
export async function runAction(workspace: string, name: string, input: unknown): Promise<ActionResult<unknown>> {
  return settle(async () => {
    const ctx = await enterDesk(workspace)
    const operation = findDeskOperation('action', name)
    const output = await runDeskOperation(ctx, operation, input)
    if (operation.changesWorkspace) refresh()
    return output
  })
}
