import { contentOf, objectIn, type JsonSchema } from '@/lib/api/rest/json-schema'
import { code, sentence, table } from './markdown'

/** An object's fields, with those of any unnamed object within it. `page` is where named objects are described. */
export function fieldTable(schema: JsonSchema, page = ''): string {
  return table(['Field', 'Type', 'Notes'], rowsOf(schema, '', page))
}

function rowsOf(schema: JsonSchema, prefix: string, page: string): string[][] {
  return (Object.entries(schema.properties ?? {}) as [string, JsonSchema][]).flatMap(([name, field]) => {
    const inner = objectIn(field)
    const mark = schema.required?.includes(name) && field.default === undefined ? '' : '?'
    const fallback = field.default === undefined ? '' : `Default: ${code(JSON.stringify(field.default))}.`
    const row = [code(prefix + name + mark), typeOf(field, page), `${sentence(field.description)} ${fallback}`.trim()]
    return [row, ...(inner ? rowsOf(inner, `${prefix}${name}.`, page) : [])]
  })
}

export function typeOf(schema: JsonSchema, page = ''): string {
  const name = schema.$ref?.split('/').at(-1)
  if (name) return `[${name}](${page}#${name.toLowerCase()})`
  if (schema.anyOf) return schema.anyOf.map((each) => typeOf(each, page)).join(' or ')
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const])
  if (values) return values.map((value) => code(String(value))).join(', ')
  const content = contentOf(schema)
  if (content) return `${schema.items ? 'list' : 'map'} of ${typeOf(content, page)}`
  if (schema.contentMediaType) return 'file'
  return schema.format ?? [schema.type ?? 'anything'].flat().join(' or ')
}
