import { unknownRouteHandlers } from '@/lib/api/handlers'

export const { GET, POST, PUT, PATCH, DELETE } = unknownRouteHandlers
