/** It needs no file, and its double quotes suit every shell. */
export const curlExample = (url: string, key = '$ASSAY_KEY'): string =>
  `curl -H "Authorization: Bearer ${key}" ${url}/api/v1/rules`;
