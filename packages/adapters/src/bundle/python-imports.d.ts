// The bundler inlines this file as text.
declare module "*.py" {
  const text: string;
  export default text;
}
