import { examplesIn, type Example } from '../api-examples'
import { importParams } from '../api-import-examples'
import { API_TABLE, spellOut, type Who } from './api-table'
import type { Stage } from './stage'

type Input = Record<string, unknown>

export interface Rule {
  who: Who
  /** Readies the stage, and gives input that would succeed for anyone who is let in. */
  input: (stage: Stage) => unknown
}

export const rule = (who: Who, input: Rule['input'] = () => ({})): Rule => ({ who, input })

/** Readies the stage for the management API's example of this call. */
export async function exampleOf(route: string, stage: Stage, ctx = stage.caller.ctx): Promise<Example> {
  const { rank } = stage.caller
  // An upload is nobody's but its maker's.
  if (route.includes('/imports') && ctx && rank !== 'Viewer') Object.assign(stage.params, await importParams(ctx))
  await examplesIn(stage)[route]!.prepare?.()
  return examplesIn(stage)[route]!
}

/** Another way to the same operation as this call of the API, which lets in the same people. */
export function like(call: string, adapt: (input: Input, stage: Stage) => unknown = (input) => input): Rule {
  const route = spellOut(call)
  return rule(API_TABLE.get(route)!, async (stage) => {
    const { body, query } = await exampleOf(route, stage)
    const ids = Object.entries(stage.params).filter(([name]) => name !== 'ws' && route.includes(`{${name}}`))
    return adapt({ ...Object.fromEntries(ids), ...query, ...body }, stage)
  })
}

/** For `like`: the example without these fields, and with those of `added`. */
export const changed =
  (dropped: string[], added: Input = {}) =>
  (input: Input): Input => ({
    ...Object.fromEntries(Object.entries(input).filter(([name]) => !dropped.includes(name))),
    ...added,
  })
