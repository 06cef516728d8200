import { expect } from 'vitest'
import type { OPERATION_GROUPS } from '@/lib/api/operations'
import type { Context } from '@/lib/identity/access/context'
import type { ErrorCode } from '@/lib/platform/refusal'
import type { Role } from './fixture'

export type Input = Record<string, unknown>

/** One valid call of an operation on the fixture: through REST if it has a route, and otherwise as a screen makes it. */
export interface Example {
  /** The least role that may make the call. */
  who: Role
  /** The ids in a route's path are part of it. */
  input?: Input
  /** Changes the fixture first, for a call that it does not suit. What it gives is added to the input. */
  prepare?: (caller: Context) => Promise<Input | undefined>
  /** What the site administrator gets. */
  answer: object | null
  /** The route's status, if it is not 200. */
  status?: 201
  /** What a member below `who` gets: FORBIDDEN unless given. An object is an answer that reveals and changes nothing. */
  refusal?: ErrorCode | object
  /** What a token for another collection gets from the route: 403 if it takes an Admin, and otherwise 404, unless given. */
  otherCollection?: 403 | 404 | object
  /** Where a screen's call differs from the route's. */
  inSession?: Partial<Pick<Example, 'who' | 'input'>>
}

type Groups = typeof OPERATION_GROUPS

export type Examples<Group extends keyof Groups> = Record<keyof Groups[Group], Example>

export const anId = expect.stringMatching(/^[0-9a-f-]{36}$/)
export const anInstant = expect.stringMatching(/^\d{4}-.+\.\d{3}Z$/)
export const theEditor = { type: 'user', id: anId, name: 'Editor' }

/** A list's only page. */
export const list = (...items: object[]) => ({ items, total: items.length, nextCursor: null })

export const including = (item: object) => ({ items: expect.arrayContaining([expect.objectContaining(item)]) })

/** For a `prepare` that adds nothing to the input. */
export const first = (work: (caller: Context) => Promise<unknown>) => async (caller: Context) =>
  void (await work(caller))
