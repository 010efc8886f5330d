- object: secrets/vault/open
  reason: Known.
  rule: reflector-open
