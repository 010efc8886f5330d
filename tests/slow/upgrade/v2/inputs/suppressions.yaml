- rule: reflector-open
  object: secrets/vault/open
  reason: Known.
