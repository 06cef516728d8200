import type { ReactNode } from 'react'
import { contentOf, objectIn, type JsonSchema } from '@/lib/api/rest/json-schema'

/** Lists an object's fields. An unnamed object inside it is expanded, and a named one is a link. */
export function Fields({ schema }: { schema: JsonSchema }): ReactNode {
  const fields = Object.entries(schema.properties ?? {}) as [string, JsonSchema][]
  if (fields.length === 0) return <TypeName schema={schema} />
  return (
    <ul className="divide-y rounded-lg border">
      {fields.map(([name, field]) => {
        const inner = objectIn(field)
        return (
          <li key={name} className="space-y-1 px-3 py-2 wrap-anywhere">
            <p className="flex flex-wrap items-baseline gap-x-2">
              <code className="font-semibold">{name}</code>
              <TypeName schema={field} />
              {!schema.required?.includes(name) && <span className="text-xs text-faint">optional</span>}
            </p>
            {field.description && <p className="text-muted">{field.description}.</p>}
            {inner && <Fields schema={inner} />}
          </li>
        )
      })}
    </ul>
  )
}

function TypeName({ schema }: { schema: JsonSchema }): ReactNode {
  return <code className="text-xs text-muted">{typeOf(schema)}</code>
}

function typeOf(schema: JsonSchema): ReactNode {
  const name = schema.$ref?.split('/').at(-1)
  if (name)
    return (
      <a href={`#${name}`} className="link">
        {name}
      </a>
    )
  if (schema.anyOf)
    return schema.anyOf.map((each, index) => (
      <span key={index}>
        {index > 0 && ' | '}
        {typeOf(each)}
      </span>
    ))
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const])
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ')
  const content = contentOf(schema)
  if (content)
    return (
      <>
        {schema.items ? 'list' : 'map'} of {typeOf(content)}
      </>
    )
  return schema.format ?? [schema.type ?? 'anything'].flat().join(' | ')
}
