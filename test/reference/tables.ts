import { Command } from 'commander'
import type { z } from 'zod'
import { addLocalCommands } from '@/bin/launcher/commands'
import { addRemoteCommands } from '@/bin/remote/commands'
import { TOOLS } from '@/lib/api/mcp/serve-mcp'
import { jsonSchemaOf } from '@/lib/api/rest/json-schema'
import { GAUGES } from '@/lib/events/read-metrics'
import { configSchema } from '@/lib/platform/config/config'
import { environmentSchema } from '@/lib/platform/config/environment'
import { cloudflareBuildSchema, commandBuildSchema, siteConfigSchema } from '@/lib/platform/config/site-config'
import { LIMITS } from '@/lib/platform/limits'
import { FAILURE_STATUS } from '@/lib/platform/refusal'
import { calls, objects } from './calls'
import { commentsIn } from './comments'
import { fieldTable } from './fields'
import { logLines } from './log-lines'
import { code, sentence, table } from './markdown'

const codes = (names: string[]): string => names.map(code).join(', ')

function limits(constant: string): string {
  const rows = commentsIn('lib/platform/limits.ts', constant)
  return table(
    ['What', 'Limit', 'Key'],
    rows.map(({ names, comment }) => [comment, names.map(figureOf).join(', '), codes(names)]),
  )
}

function figureOf(key: string): string {
  const value = LIMITS[key as keyof typeof LIMITS]
  if (key.endsWith('Bytes')) return value < 2 ** 30 ? `${value / 2 ** 20} MB` : `${value / 2 ** 30} GB`
  return `${value.toLocaleString('en')} ${/Days|Hours/.exec(key)?.[0].toLowerCase() ?? ''}`.trim()
}

function options(file: string, constant: string, { shape }: z.ZodObject): string {
  const rows = commentsIn(file, constant).map(({ names, comment }) => {
    const schema = shape[names[0]!] as z.ZodType
    const { success, data } = schema.safeParse(undefined)
    const isNone = data === undefined || (typeof data === 'object' && Object.keys(data!).length === 0)
    const fallback = !success ? 'Required' : isNone ? '' : code(typeof data === 'string' ? data : JSON.stringify(data))
    return [codes(names), fallback, `${comment} ${rangeOf(schema)}`.trim()]
  })
  return table(['Name', 'Default', 'Meaning'], rows)
}

function rangeOf(schema: z.ZodType): string {
  const { minimum, maximum } = schema.toJSONSchema({ unrepresentable: 'any' })
  if (maximum === undefined || maximum === Number.MAX_SAFE_INTEGER) return ''
  return minimum === undefined ? `At most ${maximum}.` : `From ${minimum} to ${maximum}.`
}

function errors(): string {
  const rows = ['ERROR_STATUS', 'FAILURE_STATUS'].flatMap((each) => commentsIn('lib/platform/refusal.ts', each))
  const statusOf = (name: string): string => String(FAILURE_STATUS[name as keyof typeof FAILURE_STATUS])
  return table(
    ['Status', 'Code', 'When'],
    rows.map(({ names, comment }) => [names.map(statusOf).join(', '), codes(names), comment]),
  )
}

function events(): string {
  const rows = commentsIn('lib/identity/audit/actions.ts', 'AUDIT_ACTIONS')
  return table(
    ['Event', 'Further `data`'],
    rows.map(({ names, comment }) => [codes(names), comment]),
  )
}

function tools(): string {
  return TOOLS.flatMap(({ name, description, input }) => {
    const schema = jsonSchemaOf(input, 'input', {})
    const hasInput = Object.keys(schema.properties ?? {}).length > 0
    return [`## ${name}`, description, ...(hasInput ? [fieldTable(schema, 'calls.md')] : [])]
  }).join('\n\n')
}

function commands(add: (program: Command) => void, shared: string[] = []): string {
  const program = new Command()
  add(program)
  return program.commands
    .flatMap((command) => (command.commands.length > 0 ? command.commands : [command]))
    .flatMap((command) => {
      const name = command.parent === program ? command.name() : `${command.parent!.name()} ${command.name()}`
      const operands = command.registeredArguments.filter(({ description }) => description)
      const flags = command.options.filter(({ long = '' }) => !shared.includes(long))
      const rows = [
        ...operands.map((each) => [code(each.name()), each.description]),
        ...flags.map(({ flags, description, argChoices, envVar, mandatory }) => [
          code(flags),
          [
            description,
            argChoices && `: ${codes(argChoices)}`,
            envVar && `, or else ${code(envVar)}`,
            mandatory && ' (required)',
          ]
            .filter(Boolean)
            .join(''),
        ]),
      ]
      const usage = code(`presstime ${name} ${command.usage()}`)
      return [
        `### ${name}`,
        `${usage}\n\n${sentence(command.description())}`,
        ...(rows.length > 0 ? [table(['Argument', 'Meaning'], rows)] : []),
      ]
    })
    .join('\n\n')
}

/** What fills each generated part of docs/reference, by the name in its marker. */
export const PARTS: Record<string, () => string> = {
  calls,
  objects,
  errors,
  events,
  tools,
  'log lines': logLines,
  metrics: () =>
    table(
      ['Metric', 'Measures'],
      Object.entries(GAUGES).map(([key, { help }]) => [code(`presstime_${key}`), help]),
    ),
  'server commands': () => commands(addLocalCommands),
  'remote commands': () => commands(addRemoteCommands, ['--url', '--workspace', '--token', '--json']),
  variables: () => options('lib/platform/config/environment.ts', 'environmentSchema', environmentSchema),
  config: () => options('lib/platform/config/config.ts', 'configSchema', configSchema),
  site: () => options('lib/platform/config/site-config.ts', 'siteConfigSchema', siteConfigSchema),
  'command driver': () => options('lib/platform/config/site-config.ts', 'commandBuildSchema', commandBuildSchema),
  'cloudflare driver': () =>
    options('lib/platform/config/site-config.ts', 'cloudflareBuildSchema', cloudflareBuildSchema),
  sizes: () => limits('SIZES'),
  imports: () => limits('IMPORTS'),
  values: () => limits('VALUES'),
  lifetimes: () => limits('LIFETIMES'),
  caps: () => limits('CAPS'),
  'heavy-work': () => limits('HEAVY_WORK'),
  kept: () => limits('KEPT'),
  'sign-ins': () => limits('SIGN_INS'),
}
