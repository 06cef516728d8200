import { z } from 'zod'

export type JsonSchema = z.core.JSONSchema.JSONSchema

/**
 * Describes what a schema takes or gives. Those within it that have an id go into `components`, and are referred to.
 * An answer is left open to more fields, which later releases add.
 */
export function jsonSchemaOf(
  schema: z.ZodType,
  io: 'input' | 'output',
  components: Record<string, JsonSchema>,
): JsonSchema {
  // Wrapped, since zod writes the root out in full even when it has an id.
  const wrapped = z.toJSONSchema(z.object({ root: schema }), {
    io,
    override({ jsonSchema }) {
      if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties
      if (jsonSchema.format) delete jsonSchema.pattern
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
    },
  })
  const { $defs, properties } = JSON.parse(
    JSON.stringify(wrapped).replaceAll('#/$defs/', '#/components/schemas/'),
  ) as JsonSchema
  Object.assign(components, $defs)
  return properties?.root as JsonSchema
}

/** The schema of a list's items, or of a map's values. */
export function contentOf({ items, additionalProperties, properties }: JsonSchema): JsonSchema | undefined {
  return ((items ?? (!properties && additionalProperties)) || undefined) as JsonSchema | undefined
}

/** The unnamed object that a schema is, or holds in a list, a map or a union. */
export function objectIn(schema: JsonSchema | undefined): JsonSchema | undefined {
  if (!schema || schema.properties) return schema
  return [...(schema.anyOf ?? []), contentOf(schema)].map(objectIn).find(Boolean)
}
