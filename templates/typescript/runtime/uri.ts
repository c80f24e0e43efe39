const EXPRESSION = /\{([+#./;?&]?)([^}]+)\}/g;
const RESERVED = /%(?:2[346BCF]|3[ABDF]|40|5[BD]|25(?=[0-9A-Fa-f]{2}))/g;

/**
 * Fills in an RFC 6570 template. The SDK's `UriTemplate` does not serve here: it
 * lacks `;`, and does not escape values in an expression with several names.
 */
export function expand(template: string, variables: object): string {
  const values = new Map<string, unknown>(Object.entries(variables));
  return template.replace(EXPRESSION, (_, operator: string, names: string) => {
    const filled = names.split(",").flatMap((written) => {
      const [name = "", longest] = written.replace("*", "").split(":");
      const value = values.get(name);
      if (value === undefined) return [];
      const kept = [...String(value)].slice(0, Number(longest ?? Infinity));
      return [member(operator, name, kept.join(""))];
    });
    if (filled.length === 0) return "";
    if (["", "+"].includes(operator)) return filled.join(",");
    const between = { "#": ",", "?": "&" }[operator] ?? operator;
    return operator + filled.join(between);
  });
}

function member(operator: string, name: string, value: string): string {
  const encoded = encodeURIComponent(value);
  if (["+", "#"].includes(operator)) {
    return encoded.replace(RESERVED, decodeURIComponent);
  }
  const text = encoded.replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  if (operator === ";" && !text) return name;
  return [";", "?", "&"].includes(operator) ? `${name}=${text}` : text;
}
