import type { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import type { DeskUse, Operation } from '@/lib/identity/access/operation'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { OPERATIONS, type OperationName, type Operations } from './operations'

type NameFor<Use extends DeskUse> = {
  [Name in OperationName]: Use extends Operations[Name]['desk'] ? Name : never
}[OperationName]

export type QueryName = NameFor<'query'>
export type ActionName = NameFor<'action'>
export type InputOf<Name extends OperationName> = z.input<Operations[Name]['input']>
export type OutputOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>

/** A query's answer from the server's render, with the input that it answers. */
export interface Preloaded<Name extends QueryName> {
  input: InputOf<Name>
  data: OutputOf<Name>
}

/** The operation that a screen names. The name comes from the browser, so only one declared for that use is found. */
export function findDeskOperation(use: DeskUse, name: string): Operation {
  const operation = OPERATIONS.get(name)
  if (operation?.desk !== use) throw new Refusal('NOT_FOUND', 'This page asks for something unknown. Reload it.')
  return operation
}

/** Checks a screen's input, and runs the operation as the signed-in person. */
export async function runDeskOperation(ctx: Context, operation: Operation, given: unknown): Promise<unknown> {
  const input = parseInput(operation.input, given) as never
  if (operation.scope === 'workspace') return await operation(ctx, input)
  if (!ctx.principal) throw new Error('A site operation needs a principal.')
  return await operation(ctx, ctx.principal, input)
}
