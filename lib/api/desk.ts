import type { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import type { DeskUse, Operation } from '@/lib/identity/access/operation'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { OPERATIONS, type OperationName, type Operations } from './operations'
import { defineCall, runCall, runOperation } from './run-call'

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

const NAMES = new Map([...OPERATIONS].map(([name, operation]) => [operation, name]))

/** Checks a screen's input, and runs the operation as the signed-in person. */
export async function runDeskOperation(
  ctx: Context,
  operation: Operation,
  given: unknown,
  gone?: AbortSignal,
): Promise<unknown> {
  const call = { name: NAMES.get(operation) as string, input: parseInput(operation.input, given) }
  return runCall(deskCall, ctx, call, { heavy: operation.heavy, gone })
}

export const deskCall = defineCall('desk', (caller, { name, input }: { name: string; input: unknown }) =>
  runOperation(caller, OPERATIONS.get(name) as Operation, input),
)
