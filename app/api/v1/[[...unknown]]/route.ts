import { unknownRouteHandlers } from '@/lib/api/rest/handlers'

export const { GET, POST, PUT, PATCH, DELETE } = unknownRouteHandlers
