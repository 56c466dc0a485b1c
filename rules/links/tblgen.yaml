# How tblgen's back ends look records up, and the names that they are known to look for. A listed
# name is refused when it is declared in one of the `files` and the tree has no back ends to edit.
version: 1
emitters: ["*utils/TableGen/*", "*-tblgen/*", "*mlir/lib/TableGen/*", "*lib/TableGen/SetTheory*"]
lookups:
  - kind: field
    before: '(?:getValueAs\w+|getValue|getValueInit|isValueUnset|getFieldLoc)\(\s*'
    names: [Instruction.Inst, Instruction.SoftFail, InstructionEncoding.Inst]
  - kind: class
    before: '(?:getAllDerivedDefinitions\w*|isSubClassOf|getClass|isA|hasDirectSuperClass|addFieldExpander|addExpander)\(\s*'
  - kind: def
    before: '(?:getDef|addOperator|encode\w*Type|getEnumValueForFlag)\(\s*|(?:getName|getNameInitAsString)\(\)\s*[!=]=\s*'
  - kind: part
    before: '(?:ends_?with|starts_?with|contains|find)\(\s*'
  - kind: class
    files: ["*llvm/Target/*", "*llvm/CodeGen/*", "*llvm/Option/*", "*llvm/TableGen/*", "*llvm/IR/Intrinsics.td"]
    names: [
      AdditionalEncoding, Align, AsmOperandClass, CCAssignToReg, CCAssignToRegAndStack,
      CCAssignToRegWithShadow, CCAssignToStack, CCAssignToStackWithShadow, CCBitConvertToType,
      CCCustom, CCDelegateTo, CCIf, CCIfType, CCPassByVal, CCPassIndirect, CCPredicateAction,
      CCPromoteToType, CCPromoteToUpperBitsInType, CCTruncToType, CalleeSavedRegs, CallingConv,
      CheckAll, CheckAny, CheckFunctionPredicate, CheckFunctionPredicateWithTII, CheckImmOperand,
      CheckImmOperandSimple, CheckImmOperand_s, CheckInvalidRegOperand, CheckIsImmOperand,
      CheckIsRegOperand, CheckNonPortable, CheckNot, CheckNumOperands, CheckOpcode, CheckPseudo,
      CheckRegOperand, CheckRegOperandSimple, CheckSameRegOperand, ComboFuncUnits, ComplexPattern,
      CompressPat, CondCode, Dereferenceable, GICombineRule, GIComplexOperandMatcher,
      GIComplexPatternEquiv, GICustomOperandRenderer, GINodeEquiv, GISDNodeXFormEquiv, GISelFlags,
      GenericAutomaton, GenericEnum, GenericTable, HwMode, HwModeSelect, IIT_Base, ImmArg, ImmLeaf,
      InstAlias, InstRW, InstrMapping, Instruction, InstructionEncoding,
      InstructionEquivalenceClass, Intrinsic, IntrinsicProperty, ItinRW, LLVMAnyPointerType,
      LLVMQualPointerType, LoadQueue, MCFalse, MCOpcodeSwitchStatement, MCReturnStatement,
      MCSchedPredicate, MCTrue, MemoryQueue, MnemonicAlias, NoAlias, NoCapture, NoUndef, NonNull,
      Operand, OperandWithDefaultOps, Option, OptionGroup, OptionalDefOperand, OutPatFrag, PatFrags,
      Pattern, PfmCountersBinding, PointerLikeRegClass, Predicate, PredicateOp, PredicateProlog,
      ProcPfmCounters, ProcResGroup, ProcResourceUnits, Processor, PtrValueType, ReadAdvance,
      ReadNone, ReadOnly, RegAltNameIndex, Register, RegisterBank, RegisterCategory, RegisterClass,
      RegisterFile, RegisterOperand, RegisterTuples, RetireControlUnit, Returned, SDNode,
      SDNodeXForm, SDPatternOperator, SDTCVecEltisVT, SDTCisEltOfVec, SDTCisFP, SDTCisInt,
      SDTCisOpSmallerThanOp, SDTCisPtrTy, SDTCisSameAs, SDTCisSameNumEltsAs, SDTCisSameSizeAs,
      SDTCisSubVecOfVec, SDTCisVT, SDTCisVTSmallerThanOp, SDTCisVec, STIPredicate, STIPredicateDecl,
      SchedAlias, SchedMachineModel, SchedRead, SchedReadAdvance, SchedReadWrite, SchedVar,
      SchedVariant, SchedWrite, SchedWriteRes, SearchIndex, SearchableTable, StoreQueue,
      SubRegIndex, SubtargetFeature, TIIPredicate, Target, TokenAlias, Transition, TypedOperand,
      ValueType, WriteOnly, WriteRes, WriteSequence, unknown_class]
  - kind: def
    files: ["*llvm/Target/*", "*llvm/CodeGen/*", "*llvm/Option/*", "*llvm/TableGen/*", "*llvm/IR/Intrinsics.td"]
    names: [
      ArgKind, COPY, Commutative, EXTRACT_SUBREG, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC, G_CONSTANT,
      G_FCMP, G_FCONSTANT, G_ICMP, G_INTRINSIC, G_INTRINSIC_CONVERGENT,
      G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS, G_INTRINSIC_W_SIDE_EFFECTS, IMPLICIT_DEF,
      INSERT_SUBREG, IntrArgMemOnly, IntrCold, IntrConvergent, IntrHasSideEffects,
      IntrInaccessibleMemOnly, IntrInaccessibleMemOrArgMemOnly, IntrNoCallback, IntrNoDuplicate,
      IntrNoFree, IntrNoMem, IntrNoMerge, IntrNoReturn, IntrNoSync, IntrReadMem, IntrSpeculatable,
      IntrStrictFP, IntrWillReturn, IntrWriteMem, NoItineraries, NoItinerary, NoSchedModel, PHI,
      REG_SEQUENCE, ReadDefault, SDNPHasChain, SDNPMayLoad, SDNPMayStore, SDNPMemOperand,
      SDNPOptInGlue, SDNPSideEffect, SDNPVariadic, SDNPWantParent, SDNPWantRoot, Throws, add, and,
      bb, bitconvert, decimate, defs, fpimm, imm, immAllOnesV, immAllZerosV, implicit, ins,
      instregex, instrs, interleave, mcsym, node, null_frag, ops, or, outs, rotl, rotr, sequence,
      set, shl, srcvalue, sub, tblockaddress, tconstpool, texternalsym, tframeindex, tglobaladdr,
      tglobaltlsaddr, timm, tjumptable, trunc, undef_tied_input, variable_ops, vt, zero_reg]
  - kind: field
    files: ["*llvm/Target/*", "*llvm/CodeGen/*", "*llvm/Option/*", "*llvm/TableGen/*", "*llvm/IR/Intrinsics.td"]
    names: [
      AcquireAtCycles, Actions, AddedComplexity, AddrSpace, AddressSpaces, Alias, AliasArgs,
      AliasOf, AliasRW, Aliases, Align, Alignment, AllocationPriority, AllowDuplicateRegisterNames,
      AllowMoveElimination, AllowRegisterRenaming, AllowZeroMoveEliminationOnly, AltNames,
      AltOrderSelect, AltOrders, Alternatives, Apply, ArgNo, AsmMatchConverter, AsmName,
      AsmParserClassName, AsmParserInstCleanup, AsmString, AsmVariantName, AsmWriterClassName,
      AssemblerCondDag, AssemblerMatcherPredicate, AssemblyParserVariants, AssemblyParsers,
      AssemblyWriters, BP, BaseClassOrder, BeginGroup, BigOperandNum, Body, BreakCharacters,
      BufferSize, Bypasses, Bytes, CC, CFD, CallCustomParserForAllOperands, CaseStmt, Cases,
      CheckMMOIsAtomic, CheckMMOIsNonAtomic, ClangBuiltinName, Classes, Classname, Code, CodeBlock,
      CodeSize, ColFields, CombineAllMethodName, CommentDelimiter, CompleteModel,
      ComplexDeprecationPredicate, Complexity, ComposedOf, CondString, Constraints, CopyCost,
      CostPerUse, Counter, Counters, CoveredBySubRegs, CoveringSubRegIndices, CppTypeName, CpuName,
      Custom, CycleCounter, Cycles, Declaration, DecoderMethod, DecoderNamespace, DefaultCase,
      DefaultMethod, DefaultOps, DefaultReturnValue, DefaultValue, Defs, Delegates, Denormalizer,
      DeprecatedFeatureMask, Desc, DestTy, DiagnosticString, DiagnosticType,
      DisableDefaultAttributes, DisableEncoding, DwarfAlias, DwarfNumbers, EarlyOut, ElementType,
      EmitPriority, EnableIntervals, EncoderMethod, EncodingInfos, EndGroup, Entry, EnumName,
      EnumNameField, EnumValueField, ExpandForMC, FCmpPredicate, FU, FallbackRegAltNameIndex,
      FastISelShouldIgnore, FastIselShouldIgnore, Features, FieldName, Fields, FilterClass,
      FilterClassField, FirstIndex, Flags, Fragments, FromMnemonic, FromToken,
      FullInstRWOverlapCheck, FuncList, FuncName, FunctionMapper, FunctionName, GIIgnoreCopies,
      GISelPredicateCode, GIZeroRegister, GeneratePressureSet, GlobalPriority, Group, HWEncoding,
      HasMnemonicFirst, HasPositionOrder, HelpText, I, ICmpPredicate, IID, IfConvergent,
      IfFloatingPoint, IfSignExtend, IfZeroExtend, ImmVal, ImmediateCode, ImpliedCheck,
      ImpliedValue, Implies, InOperandList, InOperands, Input, Instrs, InstructionSet,
      IntrProperties, IsAPFloat, IsAPInt, IsDefault, IsOptional, IssueCounters, Itineraries,
      Itinerary, Key, KeyCol, KeyPath, Kind, LLVMName, Latency, MCInstFnName, MCOperandPredicate,
      MIOperandInfo, MSBuiltinName, MachineInstrFnName, MacroPrefix, Match, MatchRW,
      MatchedItinClasses, MatcherFn, MaxMovesEliminatedPerCycle, MaxPermutations, MaxRetirePerCycle,
      MemoryVT, MetaVarName, MinAlignment, Modes, Name, NameField, Namespace, NewState, NoModel,
      Node, NormalizedValues, NormalizedValuesScope, Normalizer, NumArgs, NumMicroOps, NumOperands,
      NumOps, NumPhysRegs, NumResults, NumUnits, Number, Objects, Offset, OpIndex, Opcode, Opcodes,
      OperandCycles, OperandIndices, OperandNamespace, OperandNum, OperandParserMethod,
      OperandReadWrites, OperandTransform, OperandType, Operands, OtherOpNum, OtherOperandNum,
      OtherPreserved, OutOperandList, OutOperands, Output, OverridesBaseClassMember,
      PacketizerNamespace, ParserMatchClass, ParserMethod, PassSubtarget, Pattern, PatternToMatch,
      PostEncoderMethod, PostRAScheduler, Precedence, Pred, Predicate, PredicateCode,
      PredicateMethod, PredicateName, Predicates, Prefixes, PrimaryKey, PrimaryKeyEarlyOut,
      PrimaryKeyName, PrintMethod, ProcItin, ProcResources, Properties, QueueDescriptor, ReadType,
      RecomputePerFunction, Reg, RegAltNameIndices, RegAsmNames, RegClass, RegClassKind, RegClasses,
      RegCosts, RegInfos, RegList, RegSize, RegTypes, RegisterClasses, RegisterPrefix,
      ReleaseAtCycles, RenderMethod, RendererFn, ReorderBufferSize, Repeat,
      ReportMultipleNearMisses, ResourceName, Resources, ResultInst, ResultInstrs, RetTypes,
      RetireOOO, RootNodes, RowFields, Rules, SDClass, ScalarMemoryVT, SchedModel, SchedRW,
      SearchableFields, SecondIndex, SelDAGEquivalent, SelectFunc, Selected, Sentinel,
      SeparatorCharacters, ShadowRegList, ShouldAlwaysEmit, ShouldEmitMatchRegisterAltName,
      ShouldEmitMatchRegisterName, ShouldParse, SingleIssue, Size, SpillAlignment, SpillSize,
      Stages, SubAction, SubRegIndices, SubRegs, Super, SuperClasses, SymbolFields, TIIPtrName,
      TSFlags, Table, TargetPrefix, TheClass, TheComboFunc, TimeInc, ToMnemonic, ToToken,
      TokenizingCharacters, TransitionClass, TuneFeatures, TwoOperandAliasConstraint, Ty, Type,
      TypeProfile, TypeSig, Types, Units, Unsupported, UnsupportedFeatures, UopsCounter,
      UpdatesOpcodeMask, UseInstAsmMatchConverter, UseLogicalOperandMappings, UseNamedOperandTable,
      Uses, VT, VTs, ValidOpcodes, ValidWrites, Value, ValueCols, ValueExtractor, ValueField,
      ValueMerger, Values, ValuesCode, Variadic, Variant, Variants, Visibility, Weight, WriteType,
      Writes, XFormFunction, canFoldAsLoad, guessInstructionProperties, hasCompleteDecoder,
      hasCtrlDep, hasDelaySlot, hasExtraDefRegAllocReq, hasExtraSrcRegAllocReq, hasNoSchedulingInfo,
      hasPostISelHook, hasSideEffects, isAdd, isAllocatable, isArtificial, isAsCheapAsAMove,
      isAsmParserOnly, isAuthenticated, isBarrier, isBitcast, isBranch, isCall, isCodeGenOnly,
      isCommutable, isCompare, isCompressOnly, isConstant, isConvergent,
      isConvertibleToThreeAddress, isEHScopeReturn, isExtractSubreg, isFP, isIndirectBranch,
      isInsertSubreg, isInteger, isLittleEndianEncoding, isMeta, isMoveImm, isMoveReg,
      isNotDuplicable, isOverloaded, isPreISelOpcode, isPredicable, isPseudo, isReMaterializable,
      isRegSequence, isReturn, isScalable, isSelect, isTerminator, isTrap, isUnpredicable, isVector,
      mayLoad, mayRaiseFPException, mayStore, nElem, name, usesCustomInserter, variadicOpsAreDefs]
  - kind: class
    files: ["*clang/Basic/*", "*clang/StaticAnalyzer/*"]
    names: [
      Attr, AttrSubjectMatcherAggregateRule, AttrSubjectMatcherRule, Checker, DeclOrStmtAttr,
      DeclOrTypeAttr, DiagGroup, Diagnostic, InheritableAttr, MutualExclusions, Package, StmtAttr,
      SubsetSubject, TargetSpecificAttr, TextSubstitution, TypeAttr]
  - kind: def
    files: ["*clang/Basic/*", "*clang/StaticAnalyzer/*"]
    names: [
      CLASS_NOTE, DeclBase]
  - kind: field
    files: ["*clang/Basic/*", "*clang/StaticAnalyzer/*"]
    names: [
      ASTNode, AcceptsExprPack, Accessors, AdditionalMembers, AllowInC, Arches, Args, Base,
      Category, CategoryName, CheckCode, CheckerName, CheckerOptions, Class, Clone, Component,
      Constraints, Content, CustomCode, CustomDiag, Default, DefaultSeverity, Deferrable,
      Dependencies, Deprecated, DevelopmentStage, Diag, DiagSpelling, Documentation, Enums,
      Exclusions, Fake, Group, GroupName, HasCustomParsing, HasOwnParseRules, Heading, Hidden,
      Ignored, InheritEvenIfAlreadyPresent, Kind, LangOpts, LateParsed,
      MeaningfulToClassTemplateDefinition, Name, Namespace, Negated, Optional, PackageName,
      PackageOptions, ParentPackage, ParseArgumentsAsUnevaluated, ParseKind, PragmaAttributeSupport,
      Replacement, SFINAE, SemaHandler, ShowInSystemHeader, ShowInSystemMacro, SimpleHandler,
      Spellings, SubGroups, Subject, Subjects, Substitution, Summary, Target,
      TargetSpecificSpellings, TemplateDependent, Type, Values, Variety, Version, Warn,
      WarningNoWerror, WeakDependencies]
  - kind: class
    files: ["*mlir/IR/*", "*mlir/Pass/*"]
    names: [
      AllTypesMatch, Array, Attr, AttrConstraint, AttrDef, AttrInterface, AttributeKind,
      AttributeSelfTypeParameter, BitEnumAttr, BitEnumAttrCaseBit, BitEnumAttrCaseGroup, CPred,
      CombinedPred, CompositeBytecode, ConstantAttr, Constraint, DeclareInterfaceMethods,
      DerivedAttr, Dialect, DialectAttr, DialectAttributes, DialectType, DialectTypes, EnumAttr,
      EnumAttrCaseInfo, EnumAttrInfo, GenInternalTrait, Interface, InterfaceTrait, ListOption,
      NativeCodeCall, NativeTrait, Op, OpDocGroup, OpInterface, OpVariable, Optional, PassBase,
      Pattern, Pred, PredTrait, Property, RegionConstraint, SingleBlockImplicitTerminatorImpl,
      StaticInterfaceMethod, StructuralOpTrait, SuccessorConstraint, TraitList, TypeAttrBase,
      TypeConstraint, TypeDef, TypeInterface, TypeKind, TypesMatchWith, Variadic,
      VariadicOfVariadic, VariadicRegion, VariadicSuccessor]
  - kind: def
    files: ["*mlir/IR/*", "*mlir/Pass/*"]
    names: [
      Commutative, ReservedOrDead, SameTypeOperands, either, location, outs, region,
      replaceWithValue, returnType, successor, variadic]
  - kind: field
    files: ["*mlir/IR/*", "*mlir/Pass/*"]
    names: [
      additionalOptFlags, alwaysOverriddenMethods, argument, arguments, assemblyFormat,
      assignToStorage, attr, baseAttr, baseAttrClass, baseClass, baseInterfaces, baseType,
      benefitDelta, bitwidth, body, builderCall, builders, cBuilder, cGetter, cParser, cPrinter,
      cType, children, className, constBuilderCall, constraint, constraints, constructor,
      convertFromAttribute, convertFromStorage, convertToAttribute, cppBaseClassName, cppClassName,
      cppInterfaceName, cppName, cppNamespace, dagParams, decorators, defaultBody, defaultValue,
      dependentDialects, dependentTraits, description, dialect, elemT, elems, enum, enumerants,
      expression, extraClassDeclaration, extraClassDefinition, extraClassOf,
      extraConcreteClassDeclaration, extraConcreteClassDefinition, extraSharedClassDeclaration,
      extraTraitClassDeclaration, genAccessors, genSpecializedAttr, genStorageClass, genVerifyDecl,
      hasCanonicalizeMethod, hasCanonicalizer, hasConstantMaterializer, hasCustomAssemblyFormat,
      hasFolder, hasInferredContextParam, hasNonDefaultDestructor, hasOperationAttrVerify,
      hasOperationInterfaceFallback, hasRegionArgAttrVerify, hasRegionResultAttrVerify,
      hasRegionVerifier, hasStorageCustomConstructor, hasVerifier, hashProperty, interfaceType,
      isExtensible, isOptional, kind, lhs, maxEnumValFnName, members, methods, mnemonic, name,
      numReturns, odsCppDeprecated, opDialect, opDocGroup, opName, options, parameters, pattern,
      predExpr, predicate, prefix, printBitEnumPrimaryGroups, printerPredicate,
      readFromMlirBytecode, regions, replacement, resultPatterns, results, returnType, rhs,
      segmentAttrName, separator, skipDefaultBuilders, sourcePattern, specializedAttrClassName,
      statistics, storageClass, storageNamespace, storageType, str, stringToSymbolFnName,
      successors, suffix, summary, supplementalPatterns, symbol, symbolToStringFnName,
      symbolToStringFnRetType, trait, traits, transformer, type, typeBuilder,
      underlyingToSymbolFnName, underlyingType, useCustomPropertiesEncoding,
      useDefaultAttributePrinterParser, useDefaultTypePrinterParser, usePropertiesForAttributes,
      validBits, value, valueType, values, verify, verifyWithRegions, writeToMlirBytecode]
